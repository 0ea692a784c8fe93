#include "widgets/lab/brief_bar.h"

#include "widgets/common/controls.h"
#include "widgets/forms/brief_dialog.h"

namespace sandtable {

QWidget* makeBriefBar(Workspace& workspace)
{
    auto* bar = new QWidget;
    bar->setObjectName("briefBar");
    QLabel* words = makeLabel({}, "", "briefWords");
    words->setWordWrap(true);
    words->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QPushButton* edit = makePlainButton("editBrief", {}, BriefDialog::tr("Say how this encounter should play"));
    makeRow(bar, {QMargins(), 6}, {makeLabel(BriefDialog::tr("Brief"), "muted"), edit, {words, 1}});
    const auto refresh = [&workspace, words, edit] {
        constexpr qsizetype mostShown = 6;
        const QStringList sentences = sentencesOfBrief(workspace.document.encounter());
        QStringList shown = sentences.mid(0, mostShown);
        if (sentences.size() > mostShown)
            shown << BriefDialog::tr("And %1 more").arg(sentences.size() - mostShown);
        words->setText(shown.isEmpty() ? BriefDialog::tr("None is stated yet.") : shown.join(". ") + '.');
        edit->setText(shown.isEmpty() ? BriefDialog::tr("Write…") : BriefDialog::tr("Edit…"));
    };
    QObject::connect(&workspace.document, &Document::changed, bar, [refresh](Document::Change change) {
        if (change.touchesFields)
            refresh();
    });
    QObject::connect(edit, &QPushButton::clicked, bar, [&workspace, bar] { BriefDialog(workspace, bar).exec(); });
    refresh();
    return bar;
}

} // namespace sandtable
