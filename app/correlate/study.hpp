#pragma once

#include "app/correlate/measurement.hpp"

#include <QObject>

namespace trigon::app::correlate {

/// Another result, drawn over the one on show.
struct Comparison {
    std::filesystem::path result;
    QString name;
    Measurement measurement;
};

/// What all panes of the workspace look at: one measurement, one of its quantities, one picked bin
/// and the results to compare with.
class Study : public QObject {
    Q_OBJECT
public:
    explicit Study(Measurement measurement, QObject* parent = nullptr);

    /// The user's quantity stays if it has it, and the picked bin stays where it was in space.
    /// `result` is its file, if any.
    void setMeasurement(Measurement measurement, std::filesystem::path result = {});
    [[nodiscard]] const Measurement& measurement() const { return measurement_; }
    [[nodiscard]] const std::filesystem::path& result() const { return result_; }

    void chooseQuantity(const std::string& dataset);
    /// Nameless while the measurement is empty.
    [[nodiscard]] const Quantity& quantity() const { return quantity_; }
    [[nodiscard]] const views::Histogram& histogram() const { return histogram_; }
    [[nodiscard]] bool hasValues() const { return histogram_.values.size() > 0; }
    /// Each quantity keeps its own.
    void chooseColourStyle(const views::ColourStyle& style);
    [[nodiscard]] views::ColourStyle colourStyle() const;

    /// Beyond an end of an axis it picks the last bin.
    void pick(views::BinIndex bin);
    void pickAlong(int axis, int index);
    void step(int axis, int step) { pickAlong(axis, bin_.at(axis) + step); }
    [[nodiscard]] views::BinIndex bin() const { return bin_; }
    /// "s: 4 to 6 Mpc/h,  q: 1 to 1.4" for the picked bin, less the axes in `without`.
    [[nodiscard]] QString binText(std::initializer_list<int> without = {}) const;
    /// Its value in the picked bin, with the error if there is one.
    [[nodiscard]] QString valueText(const Quantity& quantity) const;
    /// The axis along which curves run.
    void chooseCurveAxis(int axis);
    [[nodiscard]] int curveAxis() const { return curveAxis_; }
    /// For multipoles, whose bins leave it open: between the two sides, in degrees.
    void pickAngle(double angle);
    [[nodiscard]] double angle() const { return angle_; }

    /// Adds it, or replaces the one of the same result.
    void compare(Comparison comparison);
    void dropComparison(const std::filesystem::path& result);
    [[nodiscard]] bool isCompared(const std::filesystem::path& result) const;
    /// Those that fit the measurement and are not the measurement itself.
    [[nodiscard]] std::vector<const Comparison*> comparisons() const;
    [[nodiscard]] const std::vector<Comparison>& allComparisons() const { return comparisons_; }

signals:
    /// The measurement, the quantity or its colours.
    void histogramChanged();
    /// After that, and after any other change.
    void changed();

private:
    void rememberChoices();
    void refresh();

    Measurement measurement_;
    std::filesystem::path result_;
    std::string chosenDataset_;
    Quantity quantity_;
    views::Histogram histogram_;
    std::map<std::string, views::ColourStyle> styles_;
    views::BinIndex bin_;
    int curveAxis_;
    double angle_ = 60;
    std::vector<Comparison> comparisons_;
};

} // namespace trigon::app::correlate
