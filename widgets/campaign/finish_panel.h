#pragma once

#include "widgets/campaign/curve_chart.h"
#include "widgets/common/note_list.h"

#include <QLabel>
#include <QProgressBar>

namespace sandtable {

/// What a campaign comes to: the chance of finishing, the curves, and the spikes and problems in words.
class FinishPanel : public QWidget {
    Q_OBJECT

public:
    FinishPanel(const CampaignDocument& document, CampaignOdds& odds);

    CurveChart& chart() { return *m_chart; }

signals:
    void stageChosen(std::size_t stage);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Remark {
        Note note;
        std::optional<std::size_t> stage = {};
    };

    void refresh();
    void showHeadline();
    void fitNotes();
    std::vector<Remark> problems() const;
    std::vector<Remark> spikes() const;

    const CampaignDocument& m_document;
    CampaignOdds& m_odds;
    QLabel* m_figure;
    QLabel* m_meaning;
    QLabel* m_basis;
    QProgressBar* m_progress;
    CurveChart* m_chart;
    NoteList* m_notes;
    std::vector<Remark> m_remarks;
};

} // namespace sandtable
