#include "app/export/movie.hpp"

#include "app/export/page.hpp"
#include "app/export/timeline.hpp"
#include "app/jobs/job_files.hpp"
#include "app/session/display_state.hpp"
#include "app/shell/workspace.hpp"
#include "app/strings.hpp"
#include "views/background.hpp"
#include "views/view.hpp"

#include <QAbstractButton>
#include <QLibraryInfo>
#include <QProcess>
#include <QSlider>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QTimer>

#include <fmt/format.h>

namespace trigon::app {
namespace {

/// Turns of the event loop without a request, after which a step of the slider has been drawn.
constexpr int quietTurns = 3;
constexpr const char* encodedName = "movie.mp4";

class Recorder : public ExportTask {
public:
    Recorder(Workspace& workspace, Views views, ExportSettings settings, std::string job,
             QObject& owner)
        : ExportTask(std::move(job), owner), workspace_(workspace),
          timeline_(Timeline::in(workspace)), views_(std::move(views)),
          settings_(std::move(settings)),
          folder_(qString((settings_.file.parent_path() / ".trigon-frames-XXXXXX").string()))
    {
        if (timeline_.slider == nullptr) {
            throw InputError(
                "There is nothing to play here. A movie needs a run's timeline or a scan.");
        }
        if (!folder_.isValid()) {
            throw Error(fmt::format("{} cannot be written: {}.", settings_.file.string(),
                                    folder_.errorString().toStdString()));
        }
        settings_.size = Page(views_, settings_).size();
        if (timeline_.play != nullptr) {
            timeline_.play->setChecked(false);
        }
        const int before = timeline_.slider->value();
        holdColourLimits(workspace, true);
        timeline_.slider->parentWidget()->setEnabled(false);
        connect(this, &ExportTask::ended, this, [this, before] {
            timeline_.slider->parentWidget()->setEnabled(true);
            timeline_.slider->setValue(before);
            holdColourLimits(workspace_, false);
        });
        connect(&workspace.document(), &JobDocument::changed, this, [this] {
            end(Outcome::Failed, "The job was edited while its movie was recorded.");
        });
        connect(&poll_, &QTimer::timeout, this, &Recorder::captureIfDrawn);
        // Later, so that the first step is not taken for the user's and put on the undo stack.
        workspace.display().release();
        QTimer::singleShot(50, this, [this] { goTo(timeline_.slider->minimum()); });
    }

    ~Recorder() override
    {
        stop();
        wait(); // before the folder goes
    }

    void stop() override
    {
        ExportTask::stop();
        poll_.stop();
        encoder_.disconnect(this);
        encoder_.kill();
        encoder_.waitForFinished();
        later({}, {});
    }

private:
    void goTo(int position)
    {
        if (hasEnded()) {
            return;
        }
        position_ = position;
        timeline_.slider->setValue(position);
        quiet_ = 0;
        poll_.start(0);
    }

    void captureIfDrawn()
    {
        const bool busy = workspace_.engine().answering() || views::Background::anyBusy();
        quiet_ = busy ? 0 : quiet_ + 1;
        poll_.setInterval(busy ? 5 : 0);
        if (quiet_ < quietTurns) {
            return;
        }
        poll_.stop();
        if (hasEnded()) {
            return;
        }
        const QString label = timeline_.text();
        if (frames_ > 0 && label == lastLabel_) {
            advance();
            return;
        }
        lastLabel_ = label;
        try {
            const QImage image =
                Page(views_, settings_, timeline_.label != nullptr ? label : QString()).image();
            const QString file =
                folder_.filePath(qString(fmt::format("frame-{:04}.png", frames_++)));
            later(
                [image, file] {
                    if (!image.save(file, "PNG", 80)) {
                        throw Error("A frame of the movie cannot be written. Is the disk full?");
                    }
                },
                [this] { advance(); });
        } catch (const std::exception& error) {
            end(Outcome::Failed, error.what());
        }
    }

    /// The slider of an unfinished run stays behind where it is put.
    void advance()
    {
        const QSlider& slider = *timeline_.slider;
        emit progressed(1.0 * (position_ - slider.minimum()) /
                        std::max(1, slider.maximum() - slider.minimum()));
        if (position_ < slider.maximum() && slider.value() == position_) {
            goTo(position_ + 1);
        } else if (settings_.format == Format::Frames) {
            keepFrames(Outcome::Saved, {});
        } else if (const QString ffmpeg = findFfmpeg(); ffmpeg.isEmpty()) {
            keepFrames(Outcome::Saved, "No ffmpeg was found to encode the movie. ");
        } else {
            encode(ffmpeg);
        }
    }

    /// In the frames' folder and with fixed names, so that nothing of the user's is an argument.
    void encode(const QString& ffmpeg)
    {
        const auto fail = [this](const QString& reason) {
            QFile::remove(folder_.filePath(encodedName));
            keepFrames(Outcome::Failed,
                       "ffmpeg failed: " + reason.trimmed().section('\n', -1) + ". ");
        };
        connect(&encoder_, &QProcess::errorOccurred, this,
                [this, fail](QProcess::ProcessError error) {
                    if (error == QProcess::FailedToStart) {
                        fail(encoder_.errorString());
                    }
                });
        connect(&encoder_, &QProcess::finished, this,
                [this, fail](int status, QProcess::ExitStatus how) {
                    if (status == 0 && how == QProcess::NormalExit) {
                        keepMovie();
                    } else {
                        fail(encoder_.readAllStandardError());
                    }
                });
        encoder_.setWorkingDirectory(folder_.path());
        encoder_.start(ffmpeg, {"-nostdin", "-loglevel", "error", "-framerate",
                                QString::number(settings_.framesPerSecond), "-i", "frame-%04d.png",
                                "-vf", "crop=trunc(iw/2)*2:trunc(ih/2)*2", // as H.264 needs it
                                "-pix_fmt", "yuv420p", "-q:v", "2", encodedName});
    }

    void keepMovie()
    {
        const auto copy = [this](const ByteSink& put) {
            QFile encoded(folder_.filePath(encodedName));
            if (!encoded.open(QIODevice::ReadOnly)) {
                throw Error("ffmpeg wrote no movie.");
            }
            put(encoded.readAll());
        };
        const auto failure = std::make_shared<QString>();
        later(
            [this, copy, failure] {
                try {
                    save(settings_.file, copy);
                } catch (const Cancelled&) {
                    throw;
                } catch (const Error& error) {
                    *failure = error.what();
                }
            },
            [this, failure] {
                if (failure->isEmpty()) {
                    end(Outcome::Saved, QString("Saved %1, of %2 frames, and its job file.")
                                            .arg(qString(settings_.file.filename().string()),
                                                 QString::number(frames_)));
                } else {
                    keepFrames(Outcome::Failed, *failure + ' ');
                }
            });
    }

    void keepFrames(Outcome outcome, const QString& reason)
    {
        const std::string stem =
            settings_.format == Format::Frames
                ? settings_.file.string()
                : (settings_.file.parent_path() / settings_.file.stem()).string() + "-frames";
        std::filesystem::path folder = stem;
        for (int number = 2; QFileInfo::exists(qString(folder.string())); ++number) {
            folder = fmt::format("{}-{}", stem, number);
        }
        later(
            [this, folder] {
                std::filesystem::permissions(
                    toPath(folder_.path()),
                    std::filesystem::status(folder.parent_path()).permissions() &
                        std::filesystem::perms(0755));
                std::filesystem::rename(toPath(folder_.path()), folder);
                writeTextFile(jobFileOf(folder), job());
            },
            [=, this] {
                end(outcome, reason + QString("Saved %1 frames in the folder %2, and its job file.")
                                          .arg(QString::number(frames_),
                                               qString(folder.filename().string())));
            });
    }

    Workspace& workspace_;
    Timeline timeline_;
    Views views_;
    ExportSettings settings_;
    QTemporaryDir folder_; ///< beside the target, so that a rename finishes it
    QTimer poll_;
    QProcess encoder_;
    int position_ = 0;
    int quiet_ = 0;
    int frames_ = 0;
    QString lastLabel_;
};

} // namespace

ExportTask& recordMovie(Workspace& workspace, const Views& views, const ExportSettings& settings,
                        std::string job, QObject& owner)
{
    return *new Recorder(workspace, views, settings, std::move(job), owner);
}

QString findFfmpeg()
{
    const QString onPath = QStandardPaths::findExecutable("ffmpeg");
    return onPath.isEmpty() ? QStandardPaths::findExecutable(
                                  "ffmpeg", {QLibraryInfo::path(QLibraryInfo::PrefixPath) + "/bin"})
                            : onPath;
}

} // namespace trigon::app
