#include "core/error.hpp"
#include "core/job.hpp"
#include "core/memory.hpp"
#include "io/frame_file.hpp"
#include "io/hdf5_lock.hpp"

#include <fmt/format.h>
#include <highfive/highfive.hpp>

#include <algorithm>
#include <utility>

namespace trigon::io {
namespace {

Value readAttribute(const HighFive::Attribute& attribute)
{
    const HighFive::DataTypeClass type = attribute.getDataType().getClass();
    if (type == HighFive::DataTypeClass::String) {
        return attribute.read<std::string>();
    }
    if (attribute.getSpace().getNumberDimensions() > 0) {
        const auto numbers = attribute.read<std::vector<double>>();
        return Value::List(numbers.begin(), numbers.end());
    }
    return type == HighFive::DataTypeClass::Float ? Value(attribute.read<double>())
                                                  : Value(attribute.read<std::int64_t>());
}

std::string unitsOf(const HighFive::DataSet& dataset)
{
    return dataset.hasAttribute("units") ? readAttribute(dataset.getAttribute("units")).textOr("")
                                         : "";
}

double bytesOf(const HighFive::DataSet& dataset)
{
    return static_cast<double>(dataset.getElementCount()) *
           static_cast<double>(dataset.getDataType().getSize());
}

Array readArray(const HighFive::DataSet& dataset, std::size_t part, std::size_t parts)
{
    requireMemory(bytesOf(dataset) / static_cast<double>(parts), "The dataset " + dataset.getPath(),
                  "Is the file damaged?");
    Array::Shape shape = dataset.getDimensions();
    const bool whole = parts == 1 || shape.empty();
    const std::size_t first = whole ? 0 : shape.front() * part / parts;
    if (!whole) {
        shape.front() = shape.front() * (part + 1) / parts - first;
    }
    const std::size_t width = dataset.getDataType().getSize();
    Array::Storage storage;
    if (dataset.getDataType().getClass() == HighFive::DataTypeClass::Float) {
        storage = width == 4 ? Array::Storage(std::vector<float>()) : std::vector<double>();
    } else if (dataset.getDataType() == HighFive::create_datatype<std::uint64_t>()) {
        storage = std::vector<std::uint64_t>();
    } else if (width == 1) {
        storage = std::vector<std::uint8_t>();
    } else {
        storage =
            width == 4 ? Array::Storage(std::vector<std::int32_t>()) : std::vector<std::int64_t>();
    }
    std::visit(
        [&](auto& numbers) {
            numbers.resize(whole ? dataset.getElementCount() : elementCount(shape));
            if (numbers.empty()) {
                return;
            }
            if (whole) {
                dataset.read_raw(numbers.data());
            } else {
                Array::Shape start(shape.size());
                start.front() = first;
                dataset.select(start, shape).read_raw(numbers.data());
            }
        },
        storage);
    return {std::move(storage), shape, unitsOf(dataset)};
}

using DatasetVisitor = std::function<void(const std::string& name, const HighFive::DataSet&)>;

/// Gathers the attributes below `group`, whose path is `prefix`, and visits its datasets.
void walk(const HighFive::Group& group, const std::string& prefix, Value& attributes,
          const DatasetVisitor& visit)
{
    constexpr int deepestGroup = 16;
    if (std::ranges::count(prefix, '/') > deepestGroup) {
        throw HighFive::GroupException("its groups contain themselves.");
    }
    for (const std::string& name : group.listAttributeNames()) {
        attributes.set(prefix + name, readAttribute(group.getAttribute(name)));
    }
    checkFormatVersion(attributes["trigon_format"]);
    for (const std::string& child : group.listObjectNames()) {
        const std::string path = prefix + child;
        if (group.getObjectType(child) == HighFive::ObjectType::Group) {
            walk(group.getGroup(child), path + '/', attributes, visit);
            continue;
        }
        const HighFive::DataSet dataset = group.getDataSet(child);
        for (const std::string& name : dataset.listAttributeNames()) {
            if (name != "units") {
                attributes.set(fmt::format("{}/{}", path, name),
                               readAttribute(dataset.getAttribute(name)));
            }
        }
        visit(path, dataset);
    }
}

/// The attributes of the file, or null if Trigon did not write it.
Value walkFile(const std::filesystem::path& path, const DatasetVisitor& visit)
{
    const Hdf5Lock lock;
    if (H5Fis_accessible(path.c_str(), H5P_DEFAULT) <= 0) {
        return {};
    }
    try {
        const HighFive::File file(path.string());
        Value attributes;
        if (file.hasAttribute("trigon_format")) {
            walk(file.getGroup("/"), "", attributes, visit);
        }
        return attributes;
    } catch (const HighFive::Exception& error) {
        throw InputError(fmt::format("{} is damaged: {}", path.string(), error.what()));
    }
}

} // namespace

Frame readFrameFile(const std::filesystem::path& path, const DatasetFilter& filter)
{
    Frame frame;
    frame.attributes = walkFile(path, [&](const std::string& name, const HighFive::DataSet& data) {
        const auto covers = [&](const std::string& wanted) {
            return name == wanted || name.starts_with(wanted + '/');
        };
        if ((filter.names.empty() || std::ranges::any_of(filter.names, covers)) &&
            !covers(filter.skipped) && bytesOf(data) <= filter.largestBytes) {
            frame.put(name, readArray(data, filter.part, filter.parts));
        }
    });
    if (frame.attributes.isNull()) {
        throw InputError(fmt::format("{} {}.", path.string(),
                                     exists(path) ? "is no Trigon result" : "does not exist"));
    }
    return frame;
}

Value inspectResult(const std::filesystem::path& path)
{
    Value datasets;
    const Value attributes =
        walkFile(path, [&](const std::string& name, const HighFive::DataSet& dataset) {
            const std::vector<std::size_t> shape = dataset.getDimensions();
            datasets.set(name, Value::Table{{"shape", Value::List(shape.begin(), shape.end())},
                                            {"units", unitsOf(dataset)}});
        });
    if (attributes.isNull()) {
        return {};
    }
    return Value::Table{{"format", "result"}, {"attributes", attributes}, {"datasets", datasets}};
}

} // namespace trigon::io
