#include "app/session/autosave.hpp"

#include "app/jobs/job_files.hpp"
#include "app/strings.hpp"

#include <QDir>
#include <QUuid>

namespace trigon::app {
namespace {

constexpr std::chrono::seconds interval{2};
constexpr int mostKept = 20;

QString lockName(const std::filesystem::path& file)
{
    return qString(file.string()) + ".lock";
}

std::filesystem::path freshFile()
{
    QDir(Autosave::folder()).mkpath(".");
    return Autosave::folder() /
           toPath(QDateTime::currentDateTime().toString("yyyy-MM-dd-HHmmss-") +
                  QUuid::createUuid().toString(QUuid::Id128).left(6) + qString(sessionSuffix));
}

/// Also clears away the locks of dead windows, and all but the newest files.
std::optional<Autosave::Earlier> findEarlier()
{
    const QDir folder(Autosave::folder());
    std::optional<Autosave::Earlier> best;
    int kept = 0;
    for (const QFileInfo& info :
         folder.entryInfoList({'*' + qString(sessionSuffix)}, QDir::Files, QDir::Time)) {
        const std::filesystem::path file = info.filesystemAbsoluteFilePath();
        const bool locked = QFileInfo::exists(lockName(file));
        if (locked && best && best->crashed) {
            continue; // the next window tells of this one
        }
        QLockFile lock(lockName(file));
        lock.setStaleLockTime(0);
        if (!lock.tryLock()) {
            continue;
        }
        if (!best || locked) {
            best = {file, locked};
        } else if (++kept >= mostKept) {
            QFile::remove(file);
        }
    }
    return best;
}

} // namespace

Autosave::Autosave(std::function<Session()> capture)
    : capture_(std::move(capture)), earlier_(findEarlier()), file_(freshFile()),
      lock_(lockName(file_))
{
    writer_.setMaxThreadCount(1);
    connect(&timer_, &QTimer::timeout, this, &Autosave::save);
    timer_.start(interval);
}

Autosave::~Autosave()
{
    writer_.waitForDone();
    save();
    writer_.waitForDone();
}

std::filesystem::path Autosave::folder()
{
    return userFolder() / "autosave";
}

void Autosave::save()
{
    const Session session = capture_();
    if (session.workspaces.empty() || writer_.activeThreadCount() > 0) {
        return;
    }
    std::string text = sessionText(session, file_);
    if (std::exchange(saved_, text) == text && !failing_) {
        return;
    }
    writer_.start([this, text = std::move(text)] {
        try {
            if (!lock_.isLocked()) {
                lock_.tryLock();
            }
            writeTextFile(file_, text);
            failing_ = false;
        } catch (const Error& error) {
            if (!failing_.exchange(true)) {
                emit failed(QString("The session is not being saved. %1").arg(error.what()));
            }
        }
    });
}

} // namespace trigon::app
