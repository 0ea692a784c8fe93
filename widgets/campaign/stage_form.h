#pragma once

#include "widgets/common/inputs.h"
#include "widgets/models/campaign/campaign_odds.h"

#include <QCheckBox>
#include <QLabel>
#include <QToolButton>

namespace sandtable {

/// One stage's level and guests, and the rest that follows it.
class StageForm : public QWidget {
    Q_OBJECT

public:
    StageForm(CampaignDocument& document, const CampaignOdds& odds);

    void setStage(std::optional<std::size_t> stage);

private:
    using NumberSetter = std::function<void(CampaignStage&, std::optional<int>)>;

    TextBox* makeNumberBox(const char* name, const QString& label, int most, const NumberSetter& set);
    QCheckBox* makeRestBox(const char* name, const QString& text, const QString& tip, bool Rest::* member);
    void editStage(const QString& stepName, const std::function<void(CampaignStage&)>& change,
                   Gesture gesture = Gesture{});
    void fillGuestMenu(QMenu& menu);
    void refresh();
    void showLevelStat();

    CampaignDocument& m_document;
    const CampaignOdds& m_odds;
    std::optional<std::size_t> m_stage;
    Gesture m_typing = newGesture();
    QLabel* m_title;
    TextBox* m_level;
    ChoiceBox* m_levelStat;
    QToolButton* m_guests;
    TextBox* m_heal;
    QCheckBox* m_restores;
    QCheckBox* m_raises;
};

} // namespace sandtable
