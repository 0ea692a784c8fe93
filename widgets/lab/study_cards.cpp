#include "widgets/lab/study_cards.h"

#include "widgets/common/controls.h"
#include "widgets/lab/arranged_layout.h"

namespace sandtable {
namespace {

QPushButton* makeStudyCard(QAction& study)
{
    QPushButton* card = makePlainButton("studyCard", {});
    card->setAccessibleName(study.text());
    card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QLabel* purpose = makeWrappingLabel(study.statusTip(), "muted");
    purpose->setContentsMargins({});
    purpose->setAlignment(Qt::AlignTop);
    makeColumn(card, {QMargins(10, 6, 10, 7), 2}, {makeLabel(study.text(), "headline"), {purpose, 1}});
    QObject::connect(card, &QPushButton::clicked, &study, &QAction::trigger);
    return card;
}

} // namespace

QWidget* makeStudyCards(const QList<StudyGroup>& groups)
{
    constexpr int narrowest = 175;
    auto* cards = new QWidget;
    cards->setObjectName("studyCards");
    QBoxLayout* column = makeColumn(cards, {QMargins(8, 6, 8, 8), 4});
    for (const StudyGroup& group : groups) {
        auto* rows = new ArrangedLayout(
            [](const ArrangedLayout::Items& items, int width) { return inEvenRows(items, width, narrowest); });
        column->addSpacing(4);
        column->addWidget(makeLabel(group.title, "section"));
        column->addLayout(rows);
        for (QAction* study : group.studies)
            rows->addWidget(makeStudyCard(*study));
    }
    column->addStretch();
    return cards;
}

} // namespace sandtable
