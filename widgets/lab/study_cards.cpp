#include "widgets/lab/study_cards.h"

#include "widgets/common/controls.h"

#include <QGridLayout>

namespace sandtable {

QWidget* makeStudyCards(const QList<QAction*>& studies)
{
    constexpr int columns = 2;
    auto* cards = new QWidget;
    cards->setObjectName("studyCards");
    auto* grid = new QGridLayout(cards);
    grid->setContentsMargins(8, 12, 8, 8);
    grid->addWidget(makeLabel(tr("Look deeper"), "section"), 0, 0, 1, columns);
    for (int index = 0; index < studies.size(); ++index) {
        QAction* study = studies[index];
        QPushButton* card = makePlainButton("studyCard", {});
        card->setAccessibleName(study->text());
        card->setFixedHeight(card->fontMetrics().height() * 4 + 14);
        QLabel* purpose = makeWrappingLabel(study->statusTip(), "muted");
        purpose->setContentsMargins({});
        purpose->setAlignment(Qt::AlignTop);
        makeColumn(card, {QMargins(10, 6, 10, 2), 2}, {makeLabel(study->text(), "headline"), {purpose, 1}});
        QObject::connect(card, &QPushButton::clicked, study, &QAction::trigger);
        grid->addWidget(card, 1 + index / columns, index % columns);
    }
    grid->setRowStretch(grid->rowCount(), 1);
    return cards;
}

} // namespace sandtable
