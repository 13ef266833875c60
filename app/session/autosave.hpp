#pragma once

#include "app/session/session_file.hpp"

#include <QLockFile>
#include <QThreadPool>
#include <QTimer>

namespace trigon::app {

/// Keeps one window's session in a file of the user's data folder. A lock beside the file says that
/// the window lives; one that is left behind tells of a crash.
class Autosave : public QObject {
    Q_OBJECT
public:
    /// The file of a window that is gone.
    struct Earlier {
        std::filesystem::path file;
        bool crashed = false;
    };

    explicit Autosave(std::function<Session()> capture);
    /// Saves once more.
    ~Autosave() override;

    [[nodiscard]] static std::filesystem::path folder();
    /// The newest that crashed, or else the newest. Each crash is told of once.
    [[nodiscard]] const std::optional<Earlier>& earlier() const { return earlier_; }

signals:
    /// Once, until a save succeeds again.
    void failed(const QString& reason);

private:
    void save();

    std::function<Session()> capture_;
    std::optional<Earlier> earlier_;
    std::filesystem::path file_;
    QLockFile lock_;
    std::string saved_;
    std::atomic<bool> failing_ = false;
    QTimer timer_;
    QThreadPool writer_; ///< one thread, since a slow disk must not stall the window
};

} // namespace trigon::app
