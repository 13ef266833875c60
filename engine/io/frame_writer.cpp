#include "core/error.hpp"
#include "core/job.hpp"
#include "io/frame_file.hpp"
#include "io/hdf5_lock.hpp"
#include "io/hdf5_output.hpp"
#include "io/replace_file.hpp"

#include <fmt/format.h>
#include <highfive/highfive.hpp>

#include <algorithm>
#include <utility>

namespace trigon::io {
namespace {

template <typename Object>
void writeAttribute(Object object, const std::string& name, const Value& value)
{
    if (object.hasAttribute(name)) {
        object.deleteAttribute(name);
    }
    if (value.isText()) {
        object.createAttribute(name, value.text());
    } else if (value.isList()) {
        std::vector<double> numbers;
        std::ranges::transform(value.list(), std::back_inserter(numbers), &Value::number);
        object.createAttribute(name, numbers);
    } else if (value.isFlag() || value.isInteger()) {
        object.createAttribute(name, value.isFlag() ? std::int64_t{value.flag()} : value.integer());
    } else {
        object.createAttribute(name, value.number());
    }
}

/// Writes `array` from row `first` on into a dataset of shape `whole`, which is new for row 0.
void writeArray(HighFive::File& file, const std::string& name, const Array& array,
                std::size_t first, const Array::Shape& whole)
{
    if (first == 0 && file.exist(name)) {
        file.unlink(name);
    }
    const HighFive::DataSpace space =
        whole.empty() ? HighFive::DataSpace::Scalar() : HighFive::DataSpace(whole);
    std::visit(
        [&]<typename T>(std::span<const T> numbers) {
            if (first == 0) {
                file.createDataSet<T>(name, space).createAttribute("units", array.units());
            }
            if (numbers.empty()) {
                return;
            }
            HighFive::DataSet dataset = file.getDataSet(name);
            if (array.shape() == whole) {
                dataset.write_raw(numbers.data());
            } else {
                Array::Shape start(whole.size());
                start.front() = first;
                dataset.select(start, array.shape()).write_raw(numbers.data());
            }
        },
        array.numbers());
}

Error writeFailure(const std::filesystem::path& path, const std::exception& cause)
{
    return Error{fmt::format("Cannot write {}. Is the disk full, or the folder read-only? ({})",
                             path.string(), cause.what())};
}

} // namespace

struct FrameFileWriter::OpenFile {
    HighFive::File hdf5;
};

FrameFileWriter::FrameFileWriter(std::filesystem::path path)
    : path_(std::move(path)), unfinished_(unfinishedName(path_))
{
    const Hdf5Lock lock;
    try {
        file_ = std::make_unique<OpenFile>(createHdf5File(unfinished_));
        writeAttribute(file_->hdf5.getGroup("/"), "trigon_format", formatVersion);
    } catch (const HighFive::Exception& error) {
        discard(unfinished_);
        throw writeFailure(path_, error);
    }
}

FrameFileWriter::~FrameFileWriter()
{
    const Hdf5Lock lock;
    file_.reset();
    discard(unfinished_);
}

void FrameFileWriter::write(const Frame& part)
{
    const Hdf5Lock lock;
    HighFive::File& file = file_->hdf5;
    try {
        for (const auto& [name, array] : part.arrays) {
            writeArray(file, name, array, 0, array.shape());
        }
        for (const auto& [path, value] : part.attributes.table()) {
            const std::size_t nameStart = path.rfind('/') + 1;
            const std::string name = path.substr(nameStart);
            const std::string owner = '/' + path.substr(0, std::max<std::size_t>(nameStart, 1) - 1);
            if (!file.exist(owner)) {
                file.createGroup(owner);
            }
            if (file.getObjectType(owner) == HighFive::ObjectType::Dataset) {
                writeAttribute(file.getDataSet(owner), name, value);
            } else {
                writeAttribute(file.getGroup(owner), name, value);
            }
        }
    } catch (const HighFive::Exception& error) {
        throw writeFailure(path_, error);
    }
}

void FrameFileWriter::writeRows(const std::string& name, const Array& rows, std::size_t first,
                                std::size_t total)
{
    Array::Shape whole = rows.shape();
    whole.front() = total;
    const Hdf5Lock lock;
    try {
        writeArray(file_->hdf5, name, rows, first, whole);
    } catch (const HighFive::Exception& error) {
        throw writeFailure(path_, error);
    }
}

void FrameFileWriter::commit()
{
    const Hdf5Lock lock;
    try {
        file_->hdf5.flush();
    } catch (const HighFive::Exception& error) {
        throw writeFailure(path_, error);
    }
    file_.reset();
    replaceFile(unfinished_, path_);
}

} // namespace trigon::io
