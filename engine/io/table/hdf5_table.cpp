#include "io/file_content.hpp"
#include "io/hdf5_lock.hpp"
#include "io/table/binary_table.hpp"

#include <fmt/format.h>
#include <hdf5.h>

#include <array>
#include <utility>

namespace trigon::io {
namespace {

/// Owns an HDF5 identifier of any kind. HighFive cannot read one member of a compound type that is
/// known only at run time, so this reader uses the C interface.
class Handle {
public:
    explicit Handle(hid_t id = H5I_INVALID_HID) : id_(id) {}
    Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, H5I_INVALID_HID)) {}
    Handle& operator=(Handle&& other) noexcept
    {
        std::swap(id_, other.id_);
        return *this;
    }
    ~Handle()
    {
        if (id_ >= 0) {
            const Hdf5Lock lock;
            H5Idec_ref(id_);
        }
    }

    hid_t operator*() const { return id_; }

private:
    hid_t id_;
};

ColumnType typeOf(hid_t type)
{
    const H5T_class_t kind = H5Tget_class(type);
    if (kind == H5T_FLOAT) {
        return ColumnType::Real;
    }
    return kind == H5T_INTEGER || kind == H5T_ENUM ? ColumnType::Integer : ColumnType::Text;
}

/// Every 1-D dataset, every column of a 2-D one and every member of a compound one.
class Hdf5Table final : public BinaryTable {
public:
    explicit Hdf5Table(const std::filesystem::path& file) : BinaryTable(file, "HDF5")
    {
        if (isGzipped(file)) {
            refuse("an HDF5 file cannot be read while it is gzipped. Unpack it with gunzip.");
        }
        const Hdf5Lock lock;
        file_ = Handle(H5Fopen(file.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT));
        std::vector<std::string> paths;
        const auto collect = [](hid_t, const char* path, const H5L_info2_t* link, void* list) {
            if (link->type != H5L_TYPE_EXTERNAL) {
                static_cast<std::vector<std::string>*>(list)->emplace_back(path);
            }
            return 0;
        };
        if (*file_ < 0 || H5Lvisit2(*file_, H5_INDEX_NAME, H5_ITER_INC, collect, &paths) < 0) {
            refuse("the HDF5 file is damaged, cut short or still being written.");
        }
        for (const std::string& path : paths) {
            addObject(path);
        }
        if (places_.empty()) {
            refuse(fmt::format("it holds no 1-D dataset, and no 2-D one of up to {} columns.",
                               longestVector));
        }
        editLayout().ordered = datasets_.size() == 1;
    }

protected:
    void readReals(std::size_t column, std::size_t firstRow, std::span<double> values) override
    {
        const Hdf5Lock lock;
        readCells(column, firstRow, values, H5T_NATIVE_DOUBLE);
    }

    void readIntegers(std::size_t column, std::size_t firstRow,
                      std::span<std::int64_t> values) override
    {
        // Unsigned ids keep their bits; a conversion would make all those past 2^63 equal.
        const Hdf5Lock lock;
        readCells(column, firstRow, values,
                  places_[column].isUnsigned ? H5T_NATIVE_UINT64 : H5T_NATIVE_INT64);
    }

private:
    struct Place {
        hid_t dataset = H5I_INVALID_HID;
        std::string member;      ///< of a compound type
        hsize_t index = 0;       ///< in a row of a 2-D dataset, or in a member that is an array
        hsize_t arrayLength = 0; ///< of such a member
        bool isUnsigned = false;
    };

    void addObject(const std::string& path)
    {
        Handle object(H5Oopen(*file_, path.c_str(), H5P_DEFAULT));
        if (H5Iget_type(*object) == H5I_GROUP) {
            noteBox(*object);
        }
        if (H5Iget_type(*object) != H5I_DATASET) {
            return;
        }
        const Handle space(H5Dget_space(*object));
        const Handle type(H5Dget_type(*object));
        std::array<hsize_t, H5S_MAX_RANK> shape{};
        const int rank = H5Sget_simple_extent_dims(*space, shape.data(), nullptr);
        if (rank == 1 && H5Tget_class(*type) == H5T_COMPOUND) {
            for (int member = 0; member < H5Tget_nmembers(*type); ++member) {
                const std::unique_ptr<char, decltype(&H5free_memory)> name(
                    H5Tget_member_name(*type, member), H5free_memory);
                addMember(path, {*object, name.get()}, Handle(H5Tget_member_type(*type, member)),
                          shape[0]);
            }
        } else if (rank == 1 || (rank == 2 && shape[1] <= longestVector)) {
            addElements(path, {*object}, *type, shape[0], rank == 1 ? 1 : shape[1]);
        } else {
            return;
        }
        datasets_.push_back(std::move(object));
    }

    void addMember(const std::string& path, Place place, Handle type, std::size_t rows)
    {
        if (H5Tget_class(*type) == H5T_ARRAY && H5Tget_array_ndims(*type) == 1) {
            H5Tget_array_dims2(*type, &place.arrayLength);
            type = Handle(H5Tget_super(*type));
        }
        if (place.arrayLength <= longestVector) {
            addElements(path + '/' + place.member, place, *type, rows,
                        std::max<std::size_t>(place.arrayLength, 1));
        }
    }

    void addElements(const std::string& name, Place place, hid_t type, std::size_t rows,
                     std::size_t count)
    {
        place.isUnsigned = H5Tget_class(type) == H5T_INTEGER && H5Tget_sign(type) == H5T_SGN_NONE;
        for (; place.index < count; ++place.index) {
            addColumn({count == 1 ? name : elementName(name, place.index), typeOf(type)}, rows);
            places_.push_back(place);
        }
    }

    /// Trigon's halo catalogs state their box on their group.
    void noteBox(hid_t group)
    {
        if (H5Aexists(group, "box") <= 0) {
            return;
        }
        const Handle attribute(H5Aopen(group, "box", H5P_DEFAULT));
        double side = 0;
        if (H5Sget_simple_extent_npoints(*Handle(H5Aget_space(*attribute))) == 1 &&
            H5Aread(*attribute, H5T_NATIVE_DOUBLE, &side) >= 0) {
            editLayout().box = side;
        }
    }

    /// The type in memory that picks a place's member, if it has one, out of a row.
    static Handle cellType(const Place& place, hid_t number)
    {
        Handle cell(place.arrayLength > 0 ? H5Tarray_create2(number, 1, &place.arrayLength)
                                          : H5Tcopy(number));
        if (place.member.empty()) {
            return cell;
        }
        Handle row(H5Tcreate(H5T_COMPOUND, H5Tget_size(*cell)));
        H5Tinsert(*row, place.member.c_str(), 0, *cell);
        return row;
    }

    template <typename T>
    void readCells(std::size_t column, std::size_t firstRow, std::span<T> values, hid_t number)
    {
        const Place& place = places_[column];
        const Handle space(H5Dget_space(place.dataset));
        std::array<hsize_t, 2> shape{0, 1};
        const int rank = H5Sget_simple_extent_dims(*space, shape.data(), nullptr);
        shape[0] = values.size();
        const std::array<hsize_t, 2> start{firstRow, 0};
        H5Sselect_hyperslab(*space, H5S_SELECT_SET, start.data(), nullptr, shape.data(), nullptr);

        // Whole rows come many times faster than a strided selection.
        const std::size_t stride = std::max(shape[1], place.arrayLength);
        std::vector<T> rows(stride > 1 ? values.size() * stride : 0);
        if (H5Dread(place.dataset, *cellType(place, number),
                    *Handle(H5Screate_simple(rank, shape.data(), nullptr)), *space, H5P_DEFAULT,
                    stride > 1 ? rows.data() : values.data()) < 0) {
            refuse(fmt::format("column {} cannot be read. The file is damaged, or packed with a "
                               "filter that is not installed.",
                               layout().label(column)));
        }
        for (std::size_t row = 0; row < rows.size() / stride; ++row) {
            values[row] = rows[row * stride + place.index];
        }
    }

    Handle file_;
    std::vector<Handle> datasets_;
    std::vector<Place> places_;
};

} // namespace

std::unique_ptr<TableFile> openHdf5Table(const std::filesystem::path& file, std::string_view head,
                                         Sink& /*sink*/)
{
    // A user block of 512 bytes, or twice or four times that and so on, may come first.
    for (std::size_t at = 0; at < head.size(); at = std::max<std::size_t>(512, 2 * at)) {
        if (head.substr(at).starts_with("\x89HDF\r\n\x1A\n")) {
            return std::make_unique<Hdf5Table>(file);
        }
    }
    return nullptr;
}

} // namespace trigon::io
