#include "app/client/upload.hpp"

#include <QDateTime>
#include <QFileInfo>
#include <QMetaMethod>

namespace trigon::app {
namespace {

constexpr qint64 pieceBytes = qint64{2} << 20U;

qint64 timeOf(const QFile& file)
{
    return QFileInfo(file.fileName()).lastModified().toMSecsSinceEpoch();
}

} // namespace

Upload::Upload(Connection& connection, const std::filesystem::path& file,
               std::filesystem::path copy)
    : QObject(&connection), connection_(connection), file_(file), copy_(std::move(copy)),
      size_(file_.size()), modified_(timeOf(file_))
{
}

bool Upload::valid() const
{
    return !failed_ && QFileInfo(file_.fileName()).size() == size_ && timeOf(file_) == modified_;
}

void Upload::resume()
{
    if (std::exchange(busy_, true)) {
        return;
    }
    if (file_.isOpen()) {
        sendPiece();
        return;
    }
    connect(send(Value::Table{{"op", "list"}}), &Request::done, this,
            [this](const Frame&, const Value& listing) {
                const Value& copy = listing.at("entries.0");
                if (copy["size"] == Value(size_) && copy["modified"] == Value(modified_)) {
                    complete_ = true;
                    emit arrived();
                } else if (file_.open(QIODevice::ReadOnly)) {
                    sendPiece();
                } else {
                    fail(file_.errorString() + '.');
                }
            });
}

void Upload::abandon()
{
    fail("It changed meanwhile.");
    deleteLater();
}

Request* Upload::send(Value header, const Frame& frame)
{
    header.set("path", copy_.string());
    Request* request = connection_.send({std::move(header), frame}, this);
    connect(request, &Request::failed, this,
            [this](const Failure& failure) { fail(failure.message); });
    return request;
}

void Upload::sendPiece()
{
    busy_ = !failed_ && isSignalConnected(QMetaMethod::fromSignal(&Upload::arrived));
    if (!busy_) {
        return;
    }
    const qint64 offset = file_.pos();
    std::vector<std::uint8_t> bytes(static_cast<std::size_t>(std::min(pieceBytes, size_ - offset)));
    if (file_.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)) != std::ssize(bytes) ||
        !valid()) {
        fail("It changed, or could not be read, meanwhile.");
        return;
    }
    Frame piece;
    piece.put("bytes", Array(std::move(bytes)));
    const bool last = file_.pos() == size_;
    const Value header =
        Value::Table{{"op", "put"}, {"offset", offset}, {"last", last}, {"modified", modified_}};
    connect(send(header, piece), &Request::done, this, [this, last] {
        if (last) {
            file_.close();
            complete_ = true;
            emit arrived();
        } else {
            sendPiece();
        }
    });
    emit progressed(static_cast<double>(offset) / static_cast<double>(std::max<qint64>(size_, 1)));
}

void Upload::fail(const QString& reason)
{
    failed_ = true;
    emit failed(QString("%1 could not be sent. %2").arg(file_.fileName(), reason));
}

} // namespace trigon::app
