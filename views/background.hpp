#pragma once

#include <QObject>

#include <functional>
#include <memory>

namespace trigon::views {

/// Prepares a picture off the GUI thread. One piece of work runs at a time, and of those that come
/// meanwhile only the newest is kept.
class Background : public QObject {
    Q_OBJECT
public:
    using QObject::QObject;

    /// `work` runs on another thread and may outlive this object, so it captures by value only;
    /// copies of an `Array` are cheap. `use` then gets its result on the GUI thread.
    template <typename Work, typename Use>
    void run(Work work, Use use)
    {
        start([work = std::move(work), use = std::move(use)]() -> Delivery {
            return [use, result = std::make_shared<decltype(work())>(work())] {
                use(std::move(*result));
            };
        });
    }

    /// No result of earlier work will be used.
    void cancel();
    [[nodiscard]] bool busy() const { return running_; }
    /// Whether any object of this class has a result to deliver.
    [[nodiscard]] static bool anyBusy();
    /// Waits for all those results and delivers them, as an export must before it paints.
    static void finishAll();

signals:
    /// `work` or `use` threw.
    void failed(const QString& reason);

private:
    using Delivery = std::function<void()>;
    using Task = std::function<Delivery()>;

    void start(Task task);
    void finish(const Delivery& delivery);

    Task waiting_;
    bool running_ = false;
    bool wanted_ = false; ///< the running task's result
};

} // namespace trigon::views
