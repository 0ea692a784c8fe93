#include "widgets/editor/entry_page.h"

#include "core/editing/entry_edits.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/model/limits.h"
#include "core/scenario/arsenal.h"
#include "widgets/art/status_art.h"
#include "widgets/art/terrain_art.h"
#include "widgets/common/controls.h"
#include "widgets/common/inputs.h"
#include "widgets/editor/sharing_edit.h"
#include "widgets/editor/tool_palettes.h"
#include "widgets/forms/document_target.h"
#include "widgets/forms/field_form.h"
#include "widgets/forms/field_order.h"
#include "widgets/forms/sentences.h"
#include "widgets/look/theme.h"

#include <QFileInfo>
#include <QInputDialog>
#include <QMenu>

#include <algorithm>

namespace sandtable {
namespace {

bool isEntryOf(const std::optional<Owner>& owner, Catalog catalog)
{
    return owner && owner->kind == Owner::Kind::Entry && owner->catalog == catalog;
}

} // namespace

EntryPage::EntryPage(Workspace& workspace, Contents contents)
    : m_workspace(workspace)
    , m_contents(std::move(contents))
    , m_list(new ChoiceBox(QString(m_contents.name) + "List", tr("What to edit")))
    , m_addMenu(new QMenu(tr("&Add"), this))
    , m_form(new FieldForm(m_contents.name,
                           m_contents.lead == Lead::Goals
                               ? goalsTarget(workspace, [this] { return chosen(); })
                               : ownerTarget(workspace, [this] { return chosen(); }, m_contents.whyEmpty)))
{
    makeActions();

    QBoxLayout* row = makeRow(nullptr, {QMargins(8, 4, 2, 0), 0}, {{m_list, 1}});
    row->addSpacing(3);
    for (QAction* action : actions()) {
        QToolButton* button = action == m_addMenu->menuAction() ? makeButton(action, Qt::ToolButtonTextBesideIcon)
                                                                : makeNarrowButton(action);
        button->setPopupMode(QToolButton::InstantPopup);
        connect(action, &QAction::visibleChanged, button, [=] { button->setVisible(action->isVisible()); });
        row->addWidget(button);
    }
    makeColumn(this, noGaps, {row, {m_form, 1}});

    connect(m_list, &QComboBox::activated, this,
            [this](int index) { choose(owners()[static_cast<std::size_t>(index)]); });
    connect(&workspace.document, &Document::opened, this, [this] { m_choice.reset(); });
    connect(&workspace.editor, &EditorState::ownerChosen, this, &EntryPage::refresh);
    connect(&workspace.document, &Document::changed, this, [this](Document::Change change) {
        if (change.touchesFields)
            refresh();
    });
}

void EntryPage::makeActions()
{
    m_addMenu->setIcon(themedIcon("new"));
    m_addMenu->menuAction()->setToolTip(tr("Add to this list"));
    for (const Catalog catalog : m_contents.catalogs) {
        QAction* add = makeAction(this, {"", tr("New %1").arg(nounOf(catalog)), tr("Add one to the list")},
                                  [this, catalog] { create(catalog); });
        add->setObjectName("new:" + toQt(infoOf(catalog).key));
        m_addMenu->addAction(add);
    }
    m_paint =
        makeAction(this, {"paintEntry", tr("&Paint It"), tr("Paint this on the map"), "brush"}, [this] { takeUp(); });
    m_transfer = makeAction(this,
                            {"transferEntry", tr("&Move to or Copy from the Rulebook"),
                             tr("Move this into the rulebook or, from there, copy it into this encounter"), "book"},
                            [this] {
                                Owner moved;
                                m_workspace.document.edit(tr("Move an Entry"), [&](Encounter& edited) {
                                    moved = moveOrCopyShared(m_workspace, edited, *chosen());
                                });
                                choose(moved);
                            });
    m_rename = makeAction(this, {"renameEntry", tr("&Rename…"), tr("Rename this"), "rename"}, [this] { rename(); });
    m_delete = makeAction(this, {"deleteEntry", tr("&Delete"), tr("Delete this"), "delete"}, [this] {
        m_workspace.document.edit(tr("Delete an Entry"), [&](Encounter& edited) { removeEntry(edited, *chosen()); });
    });
    addActions({m_paint, m_transfer, m_rename, m_delete, m_addMenu->menuAction()});
}

void EntryPage::offerWhileEmpty(QWidget* start)
{
    static_cast<QBoxLayout*>(layout())->addWidget(m_start = start, 1);
}

bool EntryPage::lists(const FieldPath& path) const
{
    const Owner& owner = path.owner;
    if (owner.kind == Owner::Kind::Encounter)
        return path.key != "units" && m_contents.lead == (isGoalField(path.key) ? Lead::Goals : Lead::Rules);
    return owner.kind == Owner::Kind::Entry && std::ranges::count(m_contents.catalogs, owner.catalog) > 0;
}

std::vector<Owner> EntryPage::owners() const
{
    const Encounter& encounter = m_workspace.document.encounter();
    std::vector<Owner> all;
    if (m_contents.lead != Lead::Nothing)
        all.emplace_back();
    // How the party wins is for each encounter to say, so a rulebook is listed for that only if it says so too.
    const auto setsAGoal = [](const FieldValues::value_type& entry) { return isGoalField(entry.first); };
    if (encounter.rulebook
        && (m_contents.lead == Lead::Rules
            || (m_contents.lead == Lead::Goals && std::ranges::any_of(encounter.rulebook->settings.values, setsAGoal))))
        all.push_back(Owner::ofRulebook());
    for (const Catalog catalog : m_contents.catalogs)
        std::ranges::copy(entriesIn(encounter, catalog), std::back_inserter(all));
    return all;
}

std::optional<Owner> EntryPage::chosen() const
{
    const std::vector<Owner> all = owners();
    if (m_choice && std::ranges::count(all, *m_choice) > 0)
        return m_choice;
    if (m_contents.lead == Lead::Rules)
        return m_workspace.rulesOwner();
    return all.empty() ? std::nullopt : std::optional(all.front());
}

void EntryPage::choose(const Owner& owner)
{
    const bool isOfRules = owner.kind == Owner::Kind::Encounter;
    m_choice = isOfRules && m_contents.lead == Lead::Rules ? std::nullopt : std::optional(owner);
    // Looking at the goals does not change whose rules are edited.
    m_workspace.editor.chooseOwner(isOfRules && m_choice ? m_workspace.rulesOwner() : owner);
}

QString EntryPage::captionOf(const Owner& owner) const
{
    if (owner.kind == Owner::Kind::Encounter)
        return owner.inRulebook
            ? tr("Rulebook: %1").arg(QFileInfo(toQt(rulebookNameOf(m_workspace.document.encounter()))).fileName())
            : (m_contents.lead == Lead::Goals ? tr("How the party wins") : tr("This encounter"));
    return owner.catalog == Catalog::Terrain ? toQt(owner.name)
                                             : tr("%1: %2").arg(nounOf(owner.catalog), toQt(owner.name));
}

void EntryPage::refresh()
{
    const Document& document = m_workspace.document;
    const Legend legend = legendOf(document.encounter());
    const std::optional<Owner> current = chosen();
    m_list->clear();
    for (const Owner& owner : owners()) {
        const auto terrain = std::ranges::find(legend.usersOwn(), owner.name, &Terrain::name);
        QIcon icon = owner.inRulebook ? themedIcon("book") : QIcon();
        if (isEntryOf(owner, Catalog::Terrain) && terrain != legend.usersOwn().end())
            icon = spriteIcon(terrainArt(*terrain, document.folder()));
        if (isEntryOf(owner, Catalog::Statuses))
            icon = spriteIcon(statusArt(iconOf(resolveEntry(document.encounter(), owner, statusFields()))));
        m_list->addItem(icon, captionOf(owner));
        if (owner == current)
            m_list->setCurrentIndex(m_list->count() - 1);
    }
    const bool isEntry = current && current->kind == Owner::Kind::Entry;
    m_list->setEnabled(current.has_value());
    m_list->setPlaceholderText(current ? QString() : tr("None yet"));
    if (m_start != nullptr) {
        m_start->setVisible(!current);
        static_cast<QBoxLayout*>(layout())->setStretchFactor(m_form, current ? 1 : 0);
    }
    m_paint->setVisible(isEntryOf(current, Catalog::Terrain) || isEntryOf(current, Catalog::Zones));
    m_transfer->setVisible(isEntry && document.encounter().rulebook && infoOf(current->catalog).isShared);
    m_rename->setVisible(isEntry);
    m_delete->setVisible(isEntry);
}

void EntryPage::create(Catalog catalog)
{
    if (entriesIn(m_workspace.document.encounter(), catalog).size() >= limitOf(Owner::ofEntry(catalog, {}))) {
        emit m_workspace.noticed(tr("The list is full."));
        return;
    }
    Owner made;
    const bool inRulebook = infoOf(catalog).isShared && m_workspace.rulesOwner().inRulebook;
    m_workspace.document.edit(tr("New %1").arg(nounOf(catalog)),
                              [&](Encounter& edited) { made = addEntry(edited, catalog, inRulebook); });
    emit m_workspace.editor.revealRequested({made, {}});
    takeUp();
}

void EntryPage::rename()
{
    const Owner from = *chosen();
    QString prompt = tr("New name:");
    for (QString text = toQt(from.name);; prompt = tr("Another has that name. New name:")) {
        text = QInputDialog::getText(this, tr("Rename"), prompt, QLineEdit::Normal, text).trimmed();
        Owner to = from;
        to.name = text.toStdString();
        if (to.name.empty() || to == from || !exists(m_workspace.document.encounter(), from))
            return;
        if (!isNameTaken(m_workspace.document.encounter(), from, to.name)) {
            m_workspace.document.edit(tr("Rename"), [&](Encounter& edited) { renameEntry(edited, from, to.name); });
            choose(to);
            return;
        }
    }
}

void EntryPage::takeUp()
{
    const std::optional<Owner> owner = chosen();
    const Legend legend = legendOf(m_workspace.document.encounter());
    if (isEntryOf(owner, Catalog::Zones)) {
        choose(*owner);
        m_workspace.editor.setTool(ToolKind::Zone);
    } else if (const auto terrain = std::ranges::find(legend.usersOwn(), owner->name, &Terrain::name);
               isEntryOf(owner, Catalog::Terrain) && terrain != legend.usersOwn().end()) {
        m_workspace.editor.paintWith(terrain->glyph);
    }
}

} // namespace sandtable
