#include "io/hdf5_array.hpp"

#include "core/error.hpp"
#include "core/memory.hpp"
#include "io/hdf5_lock.hpp"
#include "io/image_pixels.hpp"

#include <H5PLpublic.h>
#include <fmt/format.h>
#include <highfive/H5File.hpp>

namespace trigon::io {
namespace {

/// hdf5plugin's filters: those installed beside this program, or else those of the build.
std::filesystem::path filterFolder()
{
    namespace fs = std::filesystem;
    std::error_code absent;
    const fs::path prefix = fs::read_symlink("/proc/self/exe", absent).parent_path().parent_path();
    for (const fs::path& library : fs::directory_iterator(prefix / "lib", absent)) {
        if (const fs::path folder = library / "site-packages/hdf5plugin/plugins";
            is_directory(folder, absent)) {
            return folder;
        }
    }
    return TRIGON_HDF5_FILTERS;
}

template <typename Read>
Array fromFile(const std::filesystem::path& file, Read read)
{
    const Hdf5Lock lock;
    [[maybe_unused]] static const herr_t filtersAdded = H5PLappend(filterFolder().c_str());
    try {
        return read(HighFive::File(file.string(), HighFive::File::ReadOnly));
    } catch (const HighFive::Exception& error) {
        throw InputError(fmt::format("it is damaged, or no HDF5 file, or its data lie in a file "
                                     "that is missing ({}).",
                                     error.what()));
    }
}

double elementsOf(const Array::Shape& shape)
{
    return std::accumulate(
        shape.begin(), shape.end(), 1.0,
        std::multiplies<double>()); // NOLINT(modernize-use-transparent-functors):
                                    // sizes must not wrap
}

/// Keeps in `best` the numeric dataset with the largest frames.
void findImages(const HighFive::Group& group, int depth, std::pair<double, std::string>& best)
{
    for (const std::string& name : group.listObjectNames()) {
        if (H5Oexists_by_name(group.getId(), name.c_str(), H5P_DEFAULT) <= 0) {
            continue;
        }
        const HighFive::ObjectType type = group.getObjectType(name);
        if (type == HighFive::ObjectType::Group && depth > 0) {
            findImages(group.getGroup(name), depth - 1, best);
        } else if (type == HighFive::ObjectType::Dataset) {
            const HighFive::DataSet dataset = group.getDataSet(name);
            const Array::Shape shape = dataset.getDimensions();
            if (shape.size() >= 2 && elementsOf(shape) > 0) {
                // Masks and flat fields are as large as the frames, so names decide among equals.
                const double rank = elementsOf({shape.end() - 2, shape.end()}) +
                                    (name.starts_with("data") || name == "counts" ? 0.5 : 0);
                if (rank > best.first) {
                    best = {rank, dataset.getPath()};
                }
            }
        }
    }
}

HighFive::DataSet imagesOf(const HighFive::File& file)
{
    for (const char* name : {"/entry/data/data", "/entry/data/data_000001"}) {
        if (file.exist(name)) {
            return file.getDataSet(name);
        }
    }
    std::pair<double, std::string> best;
    findImages(file.getGroup("/"), 6, best);
    if (best.second.empty()) {
        throw InputError("it holds no image.");
    }
    return file.getDataSet(best.second);
}

} // namespace

Array readHdf5Array(const std::filesystem::path& file, const std::string& name)
{
    return fromFile(file, [&](const HighFive::File& opened) {
        if (!opened.exist(name)) {
            throw InputError(fmt::format("it has no dataset \"{}\".", name));
        }
        const HighFive::DataSet dataset = opened.getDataSet(name);
        const Array::Shape shape = dataset.getDimensions();
        requireMemory(2 * sizeof(double) * elementsOf(shape), name, "Is the file damaged?");
        std::vector<double> values(elementCount(shape));
        dataset.read_raw(values.data());
        return Array(std::move(values), shape, "");
    });
}

Array readHdf5Image(const std::filesystem::path& file)
{
    return fromFile(file, [](const HighFive::File& opened) {
        const HighFive::DataSet dataset = imagesOf(opened);
        Array::Shape count = dataset.getDimensions();
        if (count.size() < 2) {
            throw InputError("its data are no image.");
        }
        std::fill(count.begin(), count.end() - 2, 1);
        const HighFive::DataType type = dataset.getDataType();
        ImagePixels pixels(count[count.size() - 2], count.back(),
                           {type.getClass() == HighFive::DataTypeClass::Float ? 'f'
                            : H5Tget_sign(type.getId()) == H5T_SGN_NONE       ? 'u'
                                                                              : 'i',
                            type.getSize()});
        std::vector<double> values(elementCount(count));
        dataset.select(Array::Shape(count.size()), count).read_raw(values.data());
        for (const double value : values) {
            pixels.add(value);
        }
        return pixels.take();
    });
}

} // namespace trigon::io
