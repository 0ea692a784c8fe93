#pragma once

#include "widgets/common/arithmetic.h"
#include "widgets/models/workspace.h"

#include <QSpinBox>
#include <QWidget>

class QBoxLayout;
class QComboBox;
class QDoubleSpinBox;

namespace sandtable {

class DialList;
class MeasureBox;
class StudySettings;

/// The settings of whichever study is chosen.
class StudyForm : public QWidget {
    Q_OBJECT

public:
    explicit StudyForm(Workspace& workspace);

    /// With a path, that becomes the first field of a sweep or a tuning.
    void turnTo(StudyKind kind, const QString& path);
    std::uint64_t runs() const;
    Measure measure() const;
    /// It may ask for a file. The failure says what the user must do first, and is empty if they backed out.
    Result<Lab::Work> work();

private:
    /// What Tune aims at.
    enum class Aim : std::uint8_t { Either, Target, Brief };

    /// It is shown for these kinds only and, in Tune, for that aim.
    struct Part {
        QWidget* widget = nullptr;
        std::vector<StudyKind> kinds;
        Aim aim = Aim::Either;
    };

    void add(QWidget* control, const QString& label, const std::vector<StudyKind>& kinds, Aim aim = Aim::Either);
    Result<Lab::Work> comparison();
    void addSettings(StudyKind kind);
    void followPace();
    void followMeasure();
    void showParts();
    bool aimsAtTheBrief() const;
    Result<Lab::Work> tuning();

    Workspace& m_workspace;
    StudyKind m_kind = StudyKind::Batch;
    /// What each kind was last set to.
    std::array<int, studyKindCount> m_runsByKind{5000, 2000, 2000, 2000, 1000, 500, 3000, 4000, 200, 2000, 4000};
    /// The same for slow battles or, while those are played, for the others. They swap places.
    std::array<int, studyKindCount> m_otherRunsByKind{100, 100, 100, 100, 30, 20, 50, 100, 20, 50, 100};
    bool m_isSlow = false;
    QBoxLayout* m_row;
    std::vector<Part> m_parts;
    QSpinBox* m_runs = new Summing<QSpinBox>;
    /// Each is made when its study is first chosen.
    std::array<StudySettings*, studyKindCount> m_settings{};
    MeasureBox* m_measure;
    QComboBox* m_against;
    QSpinBox* m_run = new Summing<QSpinBox>;
    QComboBox* m_aim;
    /// Until then it is the brief, if there is one.
    bool m_isAimChosen = false;
    QDoubleSpinBox* m_target;
    QDoubleSpinBox* m_tolerance;
    QComboBox* m_scope;
    QWidget* m_brief = new QWidget;
    DialList* m_sweepDials;
    DialList* m_tuneDials;
};

} // namespace sandtable
