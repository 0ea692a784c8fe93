#include "widgets/lab/proposal_buttons.h"

#include "widgets/common/controls.h"

namespace sandtable {

QWidget* makeProposalButtons(Workspace& workspace, StudyKind kind, const Proposal& proposal)
{
    const auto tr = [](const char* text) { return QCoreApplication::translate("sandtable::ProposalButtons", text); };
    Proposals& proposals = workspace.proposals;
    auto* row = new QWidget;
    QPushButton* apply = makePlainButton("applyProposal", {}, tr("Make these changes, as one step that can be undone"));
    QPushButton* show = makePlainButton("showProposal", tr("Show on the Map"), tr("Draw these changes as ghosts"));
    show->setCheckable(true);
    makeRow(row, {QMargins(4, 2, 4, 2), 6}, {apply, show, {}});
    const auto refresh = [=, &proposals] {
        const bool isApplied = proposals.isApplied(proposal);
        apply->setText(isApplied ? tr("Applied") : tr("Apply"));
        apply->setEnabled(!isApplied && proposals.canApply(kind));
        show->setVisible(kind != StudyKind::Tune);
        show->setEnabled(apply->isEnabled());
        show->setChecked(proposals.shown() == proposal.scenario);
    };
    QObject::connect(&proposals, &Proposals::changed, row, refresh);
    QObject::connect(apply, &QPushButton::clicked, row, [=, &proposals] { proposals.apply(kind, proposal); });
    QObject::connect(show, &QPushButton::clicked, row,
                     [=, &proposals](bool isOn) { proposals.show(isOn ? proposal.scenario : nullptr); });
    refresh();
    return row;
}

} // namespace sandtable
