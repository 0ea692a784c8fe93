#include "widgets/lab/proposal_buttons.h"

#include "widgets/board/ghost_item.h"
#include "widgets/board/still_board.h"
#include "widgets/common/controls.h"
#include "widgets/lab/variant_prompts.h"

#include <QCoreApplication>
#include <QWheelEvent>

namespace sandtable {
namespace {

// The encounter as the study found it, with the proposal's ghosts.
class GhostMap final : public StillBoard {
public:
    GhostMap(Workspace& workspace, const Encounter& before, const Encounter& after)
    {
        constexpr int pixelsOfARow = 24;
        setObjectName("ghostMap");
        setFocusPolicy(Qt::NoFocus);
        setFixedHeight(std::clamp(before.map.height() * pixelsOfARow, 120, 260));
        display(before, workspace.document.folder(), workspace.keepsSecrets());
        m_ghosts->draw(before, after, workspace.document.sprites());
    }

    bool hasGhosts() const { return !m_ghosts->isEmpty(); }

private:
    // The wheel scrolls the page.
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }

    GhostItem* m_ghosts = new GhostItem(*this);
};

class ProposalPanel final : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(sandtable::ProposalPanel)

public:
    ProposalPanel(Workspace& workspace, StudyKind kind, Proposal proposal)
        : m_proposals(workspace.proposals)
        , m_kind(kind)
        , m_proposal(std::move(proposal))
    {
        auto* map =
            new GhostMap(workspace, workspace.lab.result(kind)->scenario->source(), m_proposal.scenario->source());
        m_show->setCheckable(true);
        makeColumn(this, {QMargins(0, 2, 0, 2), 6},
                   {map, makeRow(nullptr, {QMargins(), 6}, {m_apply, m_show, m_keep, {}})});
        map->setVisible(map->hasGhosts());
        m_show->setVisible(map->hasGhosts());
        connect(&m_proposals, &Proposals::changed, this, &ProposalPanel::refresh);
        connect(m_apply, &QPushButton::clicked, this, [this] {
            // The button is about to be disabled. Its focus would pass to a chart, which would mark its first point.
            setFocus();
            m_proposals.apply(m_kind, m_proposal);
        });
        connect(m_show, &QPushButton::clicked, this,
                [this](bool isOn) { m_proposals.show(isOn ? m_proposal.scenario : nullptr); });
        connect(m_keep, &QPushButton::clicked, this,
                [this, &workspace] { keepAsVariant(*this, workspace, m_proposal.scenario->source()); });
        refresh();
    }

private:
    void refresh()
    {
        const bool isApplied = m_proposals.isApplied(m_proposal);
        m_apply->setText(isApplied ? tr("Applied") : tr("Apply"));
        m_apply->setEnabled(!isApplied && m_proposals.canApply(m_kind));
        m_show->setEnabled(m_apply->isEnabled());
        m_keep->setEnabled(m_apply->isEnabled());
        m_show->setChecked(m_proposals.shown() == m_proposal.scenario);
    }

    Proposals& m_proposals;
    StudyKind m_kind;
    Proposal m_proposal;
    QPushButton* m_apply =
        makePlainButton("applyProposal", {}, tr("Make these changes, as one step that can be undone"));
    QPushButton* m_keep =
        makePlainButton("keepProposal", tr("Keep as Variant…"),
                        tr("Leave the encounter as it is, and keep these changes in it under a name"));
    QPushButton* m_show = makePlainButton("showProposal", tr("Ghosts"),
                                          tr("Draw these changes on the board, and on the map in Design mode"));
};

} // namespace

QWidget* makeProposalButtons(Workspace& workspace, StudyKind kind, const Proposal& proposal)
{
    return new ProposalPanel(workspace, kind, proposal);
}

} // namespace sandtable
