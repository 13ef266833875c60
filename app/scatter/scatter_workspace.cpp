#include "app/scatter/scatter_workspace.hpp"

#include "app/scatter/detector_view.hpp"
#include "app/scatter/editors.hpp"
#include "app/scatter/form_factor_view.hpp"
#include "app/scatter/job_edits.hpp"
#include "app/scatter/measurement_bar.hpp"
#include "app/scatter/mesh_shelf.hpp"
#include "app/scatter/movie_bar.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"
#include "core/text.hpp"
#include "io/image_file.hpp"
#include "io/mesh_file.hpp"
#include "views/remember.hpp"

#include <QComboBox>
#include <QSplitter>

namespace trigon::app {
namespace {

using namespace scatter;
using namespace scattering;

class ScatterWorkspace : public Workspace {
public:
    explicit ScatterWorkspace(Workbench workbench)
        : Workspace(workbench, {&gisaxsKind(), &formFactorKind()}),
          shelf_(new MeshShelf(engine(), this)), detector_(new DetectorView(this))
    {
        for (auto& [name, factory] : editorFactories()) {
            registerEditor(name, std::move(factory));
        }
        addSliders();
        document().setSuggestions(suggestedValues());
        setLiveLimit(8); // slow frames show a coarse picture at once
        layOut();
        connectMeasurement();
        connect(movie_, &MovieBar::moved, this, [this] {
            drawShot();
            drawSample();
        });
        connect(shelf_, &MeshShelf::asked, this,
                [this](Request* request) { watchReading(*request); });
        connect(shelf_, &MeshShelf::changed, this, &ScatterWorkspace::drawSample);
        connect(sample_, &views::View::themeChanged, this, &ScatterWorkspace::drawSample);
        connect(term_, &QComboBox::currentIndexChanged, this,
                [this] { document().set("term", term_->currentData().toString().toStdString()); });
        connect(&document(), &JobDocument::changed, this, &ScatterWorkspace::followDocument);
    }

    bool openData(const std::filesystem::path& file) override
    {
        const std::string ending = lowercase(file.extension().string());
        if (io::isMeshFile(file)) {
            shelf_->fetch(
                file, [this, file](const Bounds& bounds) { useMesh(document(), file, bounds); },
                [this](const QString& reason) { emit notice(reason); });
        } else if (ending == ".poni" && isGisaxs()) {
            usePoni(document(), file);
        } else if ((io::isImageFile(file) || ending == ".h5" || ending == ".hdf5") && isGisaxs()) {
            measurement_->load(file,
                               lowercase(file.stem().string()).find("mask") != std::string::npos);
        } else {
            return false;
        }
        return true;
    }

protected:
    void showFrame(const Frame& frame, const Job& job) override
    {
        const bool gisaxs = job.kind == &gisaxsKind();
        if (const char* name = gisaxs ? "intensity" : "form_factor";
            !frame.has(name) && !shownResult().empty()) {
            fetchLargeDataset(name, frame, job);
        } else if (gisaxs) {
            showFrames(frame, job.read<GisaxsJob>());
        } else {
            formFactor_->showResult(frame, job.read<FormFactorJob>());
        }
    }

    void jobChanged(const Job& /*job*/) override { drawSample(); }

private:
    [[nodiscard]] bool isGisaxs() const { return &document().kind() == &gisaxsKind(); }

    void addSliders()
    {
        for (const std::string shape : {"shape.", "layout.particle.shape."}) {
            for (const char* size : {"length", "width", "height", "radius", "edge"}) {
                setSliderRange(shape + size, 1, 80);
            }
            setSliderRange(shape + "sides", 3, 12);
        }
        setSliderRange("beam.alpha_i", 0.02, 1);
        setSliderRange("beam.energy_kev", 4, 30);
        setSliderRange("beam.wavelength", 0.04, 0.3);
        setSliderRange("beam.sample_rotation", -180, 180);
        setSliderRange("layer.thickness", 1, 200);
        setSliderRange("layer.roughness", 0, 3);
        setSliderRange("substrate.roughness", 0, 3);
        setSliderRange("layout.particle.scale", 0.2, 3);
        setSliderRange("layout.structure.distance", 5, 150);
        setSliderRange("layout.structure.sigma", 0.1, 15);
        setSliderRange("layout.structure.jitter", 0, 5);
        setSliderRange("detector.distance_mm", 300, 8000);
    }

    void layOut()
    {
        for (const auto& choice : choices(Term{})) {
            term_->addItem(qString(choice.label), qString(choice.name));
        }
        term_->setAccessibleName("DWBA term shown");
        views::Panel& image = detector_->imagePanel();
        image.addControl(term_);
        image.addFooter(movie_);
        image.addFooter(measurement_);
        meshNote_->setContentsMargins(8, 2, 8, 4);
        samplePanel_->addFooter(meshNote_);
        side_ = views::split(
            Qt::Vertical,
            {{samplePanel_, 5}, {&detector_->cutPanel(0), 3}, {&detector_->cutPanel(1), 3}});
        board_ = views::split(Qt::Horizontal, {{side_, 5}, {&image, 9}, {formFactor_, 9}});

        views::remember(*side_, "side_panes");
        views::remember(*board_, "pane_sizes");
        setViews(nullptr, board_);
        followDocument();
    }

    /// Two frames side by side need the whole width, so the other panels move below them.
    void arrange(bool twoFrames)
    {
        if (twoFrames == (board_->orientation() == Qt::Vertical)) {
            return;
        }
        board_->setOrientation(twoFrames ? Qt::Vertical : Qt::Horizontal);
        board_->insertWidget(twoFrames ? 0 : 1, &detector_->imagePanel());
        board_->setSizes(twoFrames ? QList{9000, 4500, 9000} : QList{5000, 9000, 9000});
        side_->setOrientation(twoFrames ? Qt::Horizontal : Qt::Vertical);
        side_->setSizes({twoFrames ? 2400 : 5000, 3000, 3000});
    }

    void connectMeasurement()
    {
        using Bar = MeasurementBar;
        connect(detector_, &DetectorView::pixelClicked, measurement_, &Bar::mark);
        connect(detector_, &DetectorView::patchDrawn, measurement_, &Bar::addBeamstop);
        connect(detector_, &DetectorView::failed, this, &Workspace::notice);
        connect(detector_, &DetectorView::drawn, this, [this](const Exposure& exposure) {
            measurement_->report(exposure.comparison, exposure.fault);
            arrange(exposure.comparison && isGisaxs());
        });
        connect(measurement_, &Bar::changed, this, &ScatterWorkspace::drawShot);
        connect(measurement_, &Bar::failed, this, &Workspace::notice);
        connect(measurement_, &Bar::poniChosen, this, &ScatterWorkspace::openData);
        connect(measurement_, &Bar::frameLoaded, this, [this](int rows, int columns) {
            const Shot* shot = detector_->shot();
            if (shot == nullptr || shot->detector.rows() != rows ||
                shot->detector.columns() != columns) {
                fitSensor(document(), {rows, columns});
            }
        });
        connect(measurement_, &Bar::spotsMarked, this, [this](PixelPoint direct, PixelPoint spot) {
            useSpots(document(), *detector_->shot(), direct, spot);
        });
        connect(measurement_, &Bar::saveChosen, this, &ScatterWorkspace::saveFrame);
    }

    void followDocument()
    {
        const QSignalBlocker quiet(term_);
        term_->setCurrentIndex(term_->findData(qString(document().values()["term"].textOr("all"))));
        for (QWidget* panel :
             {&detector_->imagePanel(), &detector_->cutPanel(0), &detector_->cutPanel(1)}) {
            panel->setHidden(!isGisaxs());
        }
        formFactor_->setHidden(isGisaxs());
        samplePanel_->setTitle("Sample", isGisaxs() ? "beam angle exaggerated" : "");
    }

    /// A result comes without its largest datasets.
    void fetchLargeDataset(const std::string& name, const Frame& rest, const Job& job)
    {
        connect(read({name}), &Request::done, this, [=, this, result = shownResult()](Frame whole) {
            whole.merge(rest);
            try {
                if (whole.has(name) && shownResult() == result) {
                    showFrame(whole, job);
                }
            } catch (const Error& error) {
                emit notice(error.what());
            }
        });
    }

    void showFrames(const Frame& frame, GisaxsJob job)
    {
        static_cast<void>(shotOf(frame, job, shotCount(frame) - 1)); // throws if it is unfit
        frame_ = frame;
        shown_ = std::move(job);
        scan_ = shotCount(frame) > 1 ? sampleOf(frame.at("intensity").values<float>()) : Array();
        movie_->setFrames(shotCount(frame) > 1 ? scanLabels(*shown_) : QStringList());
        drawShot();
    }

    void drawShot()
    {
        if (shown_) {
            detector_->show(shotOf(frame_, *shown_, movie_->current()), measurement_->measurement(),
                            scan_);
        }
    }

    void drawSample()
    {
        const std::optional<Job>& job = document().job();
        if (!job) {
            return;
        }
        std::vector<Shape> shapes;
        if (isGisaxs()) {
            const auto sample = job->read<GisaxsJob>();
            const std::vector<Beam> beams = sample.beams();
            sample_->showSample(sample,
                                beams[std::min<std::size_t>(movie_->current(), beams.size() - 1)],
                                shelf_->meshes());
            shapes = sample.shapes();
        } else {
            const auto solid = job->read<FormFactorJob>();
            sample_->showSolid(solid.shape, solid.placement(), shelf_->meshes());
            shapes = {solid.shape};
        }
        shelf_->stock(shapes);
        setMessage(*meshNote_, shelf_->describe(shapes));
    }

    void saveFrame(const std::filesystem::path& file)
    {
        try {
            if (detector_->shot() == nullptr) {
                throw Error("There is no frame to save yet.");
            }
            io::writeImage(file, detector_->simulated());
        } catch (const std::exception& error) {
            emit notice(error.what());
        }
    }

    MeshShelf* shelf_;
    DetectorView* detector_;
    SampleView* sample_ = new SampleView;
    views::Panel* samplePanel_ = new views::Panel("Sample", sample_);
    QSplitter* side_ = nullptr;
    QSplitter* board_ = nullptr;
    FormFactorView* formFactor_ = new FormFactorView;
    MovieBar* movie_ = new MovieBar("scan_step");
    MeasurementBar* measurement_ = new MeasurementBar;
    QComboBox* term_ = new QComboBox;
    QLabel* meshNote_ = messageLabel("muted");

    Frame frame_;
    std::optional<GisaxsJob> shown_;
    Array scan_; ///< a sample of all frames, if there are several
};

} // namespace

WorkspaceKind scatterWorkspace()
{
    return {"Scatter",
            {&gisaxsKind(), &formFactorKind()},
            createWorkspace<ScatterWorkspace>,
            {".stl", ".obj", ".ply", ".hd5", ".poni", ".tif", ".tiff", ".edf", ".edf.gz", ".cbf",
             ".nxs"}};
}

} // namespace trigon::app
