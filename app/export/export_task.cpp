#include "app/export/export_task.hpp"

#include "app/export/page.hpp"
#include "app/export/vtk_file.hpp"
#include "app/strings.hpp"
#include "core/error.hpp"

#include <QBuffer>
#include <QSaveFile>

#include <fmt/format.h>

namespace trigon::app {
namespace {

void check(bool succeeded, const QSaveFile& file)
{
    if (!succeeded || file.error() != QFileDevice::NoError) {
        throw Error(fmt::format("{} cannot be written: {}.", file.fileName().toStdString(),
                                file.errorString().toStdString()));
    }
}

/// A disk that fills up takes a part of the bytes without an error, and names it at the next try.
void put(QSaveFile& file, QByteArrayView bytes)
{
    while (!bytes.isEmpty()) {
        const qint64 written = file.write(bytes.data(), bytes.size());
        check(written > 0, file);
        bytes = bytes.sliced(written);
    }
    check(file.flush(), file);
}

views::Model modelFor(const views::View& view, const ExportSettings& settings)
{
    views::Model model = view.model();
    const std::string title = view.title().toStdString();
    if (model.empty()) {
        throw InputError(fmt::format("\"{}\" has no 3D data. Export it as CSV.", title));
    }
    if (const QString ending = endingOf(Format::Vtk, view);
        !qString(settings.file.string()).endsWith(ending, Qt::CaseInsensitive)) {
        throw InputError(
            fmt::format("ParaView needs the ending {} for \"{}\".", ending.toStdString(), title));
    }
    return model;
}

} // namespace

std::filesystem::path jobFileOf(const std::filesystem::path& exported)
{
    return exported.string() + ".toml";
}

ExportTask::ExportTask(std::string job, QObject& owner) : QObject(&owner), job_(std::move(job))
{
    thread_.setMaxThreadCount(1);
}

ExportTask::~ExportTask()
{
    wait();
}

ExportTask& ExportTask::still(const Views& views, const ExportSettings& settings, std::string job,
                              QObject& owner)
{
    std::unique_ptr<ExportTask> owned(new ExportTask(std::move(job), owner));
    ExportTask* task = owned.get();
    std::function<void(const ByteSink&)> write;
    if (settings.format == Format::Csv) {
        const views::Table table = views.front()->table();
        if (table.columns.empty()) {
            throw InputError(
                fmt::format("\"{}\" has no table.", views.front()->title().toStdString()));
        }
        write = [task, table](const ByteSink& put) {
            writeCsv(put, table, [task](double share) {
                task->checkpoint();
                emit task->progressed(share);
            });
        };
    } else if (settings.format == Format::Vtk) {
        write = [model = modelFor(*views.front(), settings)](const ByteSink& put) {
            put(vtkFileOf(model));
        };
    } else if (settings.onPaper()) {
        write = [content = Page(views, settings).document()](const ByteSink& put) { put(content); };
    } else {
        write = [image = Page(views, settings).image()](const ByteSink& put) {
            QBuffer encoded;
            if (!image.save(&encoded, "PNG")) {
                throw Error("There is not enough memory to encode the picture.");
            }
            put(encoded.data());
        };
    }
    task->later(
        [task, write, file = settings.file] { task->save(file, write); },
        [task, file = settings.file] {
            task->end(Outcome::Saved,
                      QString("Saved %1 and its job file.").arg(qString(file.filename().string())));
        });
    return *owned.release();
}

void ExportTask::later(std::function<void()> work, std::function<void()> next)
{
    thread_.start([this, work = std::move(work), next = std::move(next)]() mutable {
        try {
            checkpoint();
            work();
        } catch (const Cancelled&) {
            next = [this] { end(Outcome::Stopped, "Stopped. Nothing was written."); };
        } catch (const std::exception& error) {
            next = [this, reason = QString(error.what())] { end(Outcome::Failed, reason); };
        }
        QMetaObject::invokeMethod(
            this,
            [this, next] {
                if (!ended_) {
                    next();
                }
            },
            Qt::QueuedConnection);
    });
}

void ExportTask::end(Outcome outcome, const QString& message)
{
    if (!std::exchange(ended_, true)) {
        stopping_ = true;
        emit ended(outcome, message);
        deleteLater();
    }
}

void ExportTask::checkpoint() const
{
    if (stopping_) {
        throw Cancelled();
    }
}

void ExportTask::save(const std::filesystem::path& file,
                      const std::function<void(const ByteSink&)>& write) const
{
    QSaveFile output(qString(file.string()));
    QSaveFile jobFile(qString(jobFileOf(file).string()));
    check(output.open(QIODevice::WriteOnly), output);
    check(jobFile.open(QIODevice::WriteOnly), jobFile);
    put(jobFile, job_);
    write([&](QByteArrayView bytes) { put(output, bytes); });
    checkpoint();
    // Both are on the disk by now, and only their renaming is left.
    check(output.commit(), output);
    check(jobFile.commit(), jobFile);
}

} // namespace trigon::app
