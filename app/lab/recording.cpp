#include "app/lab/recording.hpp"

#include "core/toml.hpp"

#include <QFile>

namespace trigon::app::lab {

const Frame& recordedRace()
{
    static const Frame race = [] {
        QFile file(":/race.toml");
        const Value content =
            parseToml(file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "");
        Frame frame;
        frame.attributes.set("gpu", content["gpu"]);
        for (const auto& [name, array] : content["arrays"].table()) {
            Array::Shape shape;
            std::vector<double> values;
            std::ranges::transform(array["shape"].list(), std::back_inserter(shape),
                                   &Value::integer);
            std::ranges::transform(array["values"].list(), std::back_inserter(values),
                                   &Value::number);
            frame.put(name, {std::move(values), shape, ""});
        }
        return frame;
    }();
    return race;
}

} // namespace trigon::app::lab
