#include "core/random.hpp"
#include "core/text.hpp"
#include "io/mesh_file.hpp"
#include "scattering/samples.hpp"
#include "support/registry.hpp"
#include "support/scratch.hpp"

#include <bit>

namespace trigon::test {
namespace {

io::MeshFile read(std::string_view name, const std::string& content)
{
    Scratch scratch;
    return io::readMesh(scratch.write(name, content));
}

double volumeOf(const io::MeshFile& file)
{
    double volume = 0;
    for (const Mesh::Triangle& triangle : file.mesh.triangles) {
        const auto [a, b, c] = file.mesh.corners(triangle);
        volume += dot(a, cross(b, c)) / 6;
    }
    return volume;
}

double repairedVolume(const std::vector<Mesh>& meshes)
{
    return volumeOf(read("a.obj", objText(meshes)));
}

Mesh cube(double low, double high)
{
    return boxMesh({low, low, low}, {high, high, high});
}

/// Flips each triangle with this chance.
Mesh flipped(Mesh mesh, double chance, int seed = 1)
{
    Random random(seed);
    for (Mesh::Triangle& triangle : mesh.triangles) {
        if (random.uniform() < chance) {
            std::swap(triangle[0], triangle[1]);
        }
    }
    return mesh;
}

template <typename T>
std::string bytesOf(T value)
{
    const auto bytes = std::bit_cast<std::array<char, sizeof(T)>>(value);
    return {bytes.begin(), bytes.end()};
}

std::string binaryStl(const Mesh& mesh)
{
    std::string content = "solid, though binary";
    content.resize(80);
    content += bytesOf(static_cast<std::uint32_t>(mesh.triangles.size()));
    for (const Mesh::Triangle& triangle : mesh.triangles) {
        content += bytesOf(Vec3f{});
        for (const Vec3d& v : mesh.corners(triangle)) {
            content += bytesOf(
                Vec3f{static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)});
        }
        content += bytesOf(std::uint16_t{0});
    }
    return content;
}

std::string upperCaseStl(const Mesh& mesh)
{
    std::string content = "SOLID CUBE\r\n";
    for (const Mesh::Triangle& triangle : mesh.triangles) {
        content += "FACET NORMAL 0 0 0\r\nOUTER LOOP\r\n";
        for (const Vec3d& v : mesh.corners(triangle)) {
            content += fmt::format("VERTEX {:E} {:E} {:E}\r\n", v.x, v.y, v.z);
        }
        content += "ENDLOOP\r\nENDFACET\r\n";
    }
    return content + "ENDSOLID CUBE\r\n";
}

constexpr std::string_view tetrahedronPly =
    "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float "
    "z\n"
    "element face 4\nproperty list uchar int vertex_indices\nend_header\n"
    "0 0 0\n3 0 0\n0 2 0\n0 0 1\n3 0 2 1\n3 0 1 3\n3 1 2 3\n3 0 3 2\n";

class MeshTest : public QObject {
    Q_OBJECT
private slots:
    void textComesAsEditorsSaveIt()
    {
        const QString obj = "\n  V 0 0 0\r\n\tV 0.6D+01 0 0\rV 0 2,5 0\n\n V 0 0 1\n"
                            " F 1 3 2\n F 1 2 4\n F 2 3 4\n F 1 4 3";
        const QString ply = "\nPLY\n\nFORMAT ASCII 1.0\n element vertex 4\nproperty float x\n"
                            "property float y\nproperty float z\nelement face 4\n"
                            "property list uchar int vertex_indices\nEND_HEADER\n\n0 0 0\n6D0 0 0\n"
                            "0 2.5 0\n0 0 1\n3 0 2 1\n3 0 1 3\n3 1 2 3\n3 0 3 2";
        for (const auto& [name, text] : {std::pair{"a.obj", obj}, {"a.ply", ply}}) {
            const QByteArray wide = QStringEncoder(QStringEncoder::Utf16LE)(QChar(0xFEFF) + text);
            QCOMPARE(volumeOf(read(name, text.toStdString())), 2.5);
            QCOMPARE(volumeOf(read(name, wide.toStdString())), 2.5);
        }
        TRIGON_VERIFY_REFUSED("line 3 has", read("a.obj", "v 0 0 0\n\nv 1.5mm 0 0\n"));
    }

    void readingReportsProgressAndStops()
    {
        struct Impatient : Sink {
            void progress(double share) override { reached = share; }
            [[nodiscard]] bool cancelled() const override { return reached > 0; }
            double reached = 0;
        } sink;
        Scratch scratch;
        QVERIFY_THROWS_EXCEPTION(
            Cancelled, io::readMesh(scratch.write("a.obj", objText({cube(0, 1)})), &sink));
        QVERIFY(sink.reached > 0 && sink.reached < 1);
    }

    void readsFilesAsPeopleBringThem()
    {
        QCOMPARE(volumeOf(read("a.STL", upperCaseStl(cube(1, 3)))), 8.0);
        QCOMPARE(volumeOf(read("a.stl", binaryStl(cube(1, 3)) + "trailing bytes")), 8.0);
        QCOMPARE(volumeOf(read("a.ply", std::string(tetrahedronPly))), 1.0);
        QCOMPARE(
            volumeOf(read("a.obj",
                          "mtllib none.mtl\nv 0 0 0\nv 3 0 0\nv 0 2 0\nv 0 0 1\nvt 0 0\nvn 0 0 1\n"
                          "f 1/1/1 3/1/1 2/1/1\nf -4 -3 \\\n-1\nf 2 3 4\nf 1 4 3\nf 1 1 2\n")),
            1.0);
    }

    void windingIsRepaired()
    {
        const double ball = repairedVolume({ballMesh(2)});
        QVERIFY(read("a.obj", objText({ballMesh(2)})).repairs.empty());
        for (int seed = 0; seed < 5; ++seed) {
            const io::MeshFile file =
                read("a.obj", objText({flipped(ballMesh(2), 0.2 * (seed + 1), seed)}));
            QCOMPARE(volumeOf(file), ball);
            QVERIFY(join(file.repairs, "").find("flipped") != std::string::npos);
        }
    }

    void nestedShellsAlternate()
    {
        QCOMPARE(repairedVolume({cube(0, 6), cube(1, 5)}), 216.0 - 64);
        QCOMPARE(repairedVolume({cube(2, 3), flipped(cube(0, 6), 1), flipped(cube(1, 5), 0.5)}),
                 216.0 - 64 + 1);
        QCOMPARE(repairedVolume({cube(0, 6), flipped(cube(5, 7), 1)}),
                 216.0 + 8); // only partly inside
        QCOMPARE(repairedVolume({ballMesh(1), cube(13, 14)}),
                 repairedVolume({ballMesh(1)}) + 1); // only in its box
    }

    void solidsMayTouch()
    {
        const Mesh atEdge = boxMesh({2, 2, 0}, {4, 4, 2});
        QCOMPARE(repairedVolume({cube(0, 2), flipped(atEdge, 1)}), 16.0);
        QCOMPARE(repairedVolume({cube(0, 2), flipped(atEdge, 0.5)}), 16.0);
        QCOMPARE(repairedVolume({cube(0, 2), boxMesh({2, 0, 0}, {4, 2, 2})}), 16.0);
        const Mesh sheet{{{9, 0, 0}, {9, 5, 0}, {9, 0, 5}}, {{0, 1, 2}, {0, 2, 1}}};
        QCOMPARE(read("a.obj", objText({cube(0, 2), sheet})).mesh.triangles.size(), 12U);
        TRIGON_VERIFY_REFUSED("no volume", repairedVolume({sheet}));
    }

    void damageIsRefused()
    {
        Mesh open = cube(0, 1);
        open.triangles.pop_back();
        TRIGON_VERIFY_REFUSED("mesh is not closed: 3 boundary edges", repairedVolume({open}));
        TRIGON_VERIFY_REFUSED("cut short", read("a.stl", binaryStl(cube(0, 1)).substr(0, 300)));
        TRIGON_VERIFY_REFUSED(
            "cut short",
            read("a.ply", std::string(tetrahedronPly.substr(0, tetrahedronPly.size() - 16))));
        TRIGON_VERIFY_REFUSED("damaged", read("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n"));
        TRIGON_VERIFY_REFUSED("finite", read("a.stl", binaryStl(cube(0, NAN))));
        TRIGON_VERIFY_REFUSED("empty", read("a.stl", ""));
        TRIGON_VERIFY_REFUSED("must end in", read("a.step", "x"));
    }
};

const bool registered = registerTest<MeshTest>();

} // namespace
} // namespace trigon::test

#include "mesh_test.moc"

#include <QStringEncoder>
