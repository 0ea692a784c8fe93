#include "widgets/editor/type_palette.h"

#include "core/base/lists.h"
#include "core/editing/rulebook_changes.h"
#include "core/files/encounters/rulebook_file.h"
#include "widgets/common/question.h"
#include "widgets/editor/rulebook_actions.h"
#include "widgets/editor/sharing_edit.h"
#include "widgets/editor/tool_palettes.h"
#include "widgets/editor/type_choice.h"
#include "widgets/editor/type_list.h"
#include "widgets/models/support/bundled.h"

#include <QFileInfo>
#include <QInputDialog>
#include <QMenu>
#include <QScrollBar>
#include <QSettings>

namespace sandtable {
namespace {

constexpr auto stockFoldKey = "folded/stockTypes";

// The party's come first, or a few heroes would be lost in a bestiary.
std::vector<std::string> typeNamesIn(const Entries& types)
{
    std::vector<std::string> names;
    for (const auto& [name, type] : types)
        names.push_back(name);
    sortStably(names, [&](const std::string& name) {
        const FieldValues& values = types.at(name).values;
        return !values.contains("side") || toText(values.at("side")) != partySide;
    });
    return names;
}

// Only this encounter's units take its values as their own.
bool confirmDeleting(const Workspace& workspace, const std::string& type, QWidget& parent)
{
    constexpr qsizetype mostNamed = 8;
    const Encounter& own = workspace.document.encounter();
    const auto isShared = [&](const Encounter& encounter) { return !encounter.unitTypes.contains(type); };
    QStringList users;
    for (const ProjectFile& file : workspace.project.files())
        if (file.kind == ProjectFile::Kind::Encounter && &file != workspace.project.find(workspace.document.path())
            && file.encounter->rulebook == own.rulebook && isShared(own) && isShared(*file.encounter)
            && !usesOfType(*file.encounter, type).empty())
            users << file.title;
    const QString text =
        tr("Other encounters use the type %1, and cannot be played without it:\n\n%2")
            .arg(toQt(type), users.mid(0, mostNamed).join('\n') + (users.size() > mostNamed ? "\n…" : ""));
    return users.isEmpty() || ask(parent, QMessageBox::Warning, text, {tr("&Delete It"), tr("Cancel")}, 1) == 0;
}

} // namespace

TypePalette::TypePalette(Workspace& workspace)
    : m_workspace(workspace)
    , m_list(new TypeList)
{
    m_search->setObjectName("typeSearch");
    m_search->setPlaceholderText(tr("Search"));
    m_search->setAccessibleName(tr("Search the types"));
    m_search->setClearButtonEnabled(true);
    m_search->setMinimumWidth(40);
    m_list->setContextMenuPolicy(Qt::CustomContextMenu);
    QBoxLayout* top = makeRow(nullptr, {QMargins(8, 4, 4, 3), 2}, {{m_search, 1}});
    makeActions();
    top->addWidget(makeButton(m_new, Qt::ToolButtonTextBesideIcon));
    for (QAction* action : actions().mid(1, 4))
        top->addWidget(makeNarrowButton(action));
    makeColumn(this, noGaps, {top, {m_list, 1}, makeHomeBand()});

    connect(m_search, &QLineEdit::textChanged, this, &TypePalette::fill);
    connect(m_list, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (TypeList::isType(item))
            chooseType(m_workspace, item->text().toStdString());
    });
    connect(m_list, &QListWidget::itemClicked, this, [this](const QListWidgetItem* item) {
        if (TypeList::isType(item))
            m_workspace.editor.setTool(ToolKind::Unit);
    });
    // Queued, since the heading that was clicked goes with the rest of the list.
    const auto fold = [this] {
        QSettings().setValue(stockFoldKey, m_isStockFolded = !m_listed->isStockFolded);
        fill();
    };
    connect(m_list, &TypeList::foldClicked, this, fold, Qt::QueuedConnection);
    connect(m_list, &TypeList::renamed, this, [this](const QString& from, const QString& to) {
        if (!rename(from.toStdString(), to.toStdString()))
            emit m_workspace.noticed(tr("Another type is called %1.").arg(to));
    });
    connect(m_list, &QWidget::customContextMenuRequested, this, &TypePalette::showMenu);
    connect(&workspace.document, &Document::opened, this, &TypePalette::startAfresh);
    connect(&workspace.document, &Document::changed, this, [this](Document::Change change) {
        if (change.touchesFields)
            fill();
    });
    connect(&workspace.editor, &EditorState::changed, this, &TypePalette::follow);
    connect(&workspace.selection, &Selection::unitsChanged, this, &TypePalette::follow);
}

void TypePalette::makeActions()
{
    const auto chosen = [this] { return m_workspace.editor.unitType(); };
    m_new = addNewAction(this, {"newType", tr("&New Type"), tr("Make a new unit type"), "new"}, [this] {
        create("new-type", {{{"ai", "tactician"}, {"sprite", "knight"}, {"stats.physicalPower", std::int64_t{3}}}, {}});
    });
    addNewAction(this, {"copyType", tr("&Copy the Type"), tr("Make a new type like this one"), "duplicate"}, [=, this] {
        if (const Settings* type = paletteType(m_workspace.document.encounter(), chosen()))
            create(chosen(), Settings(*type));
    });
    m_fromUnit = addNewAction(
        this, {"typeFromUnit", tr("New Type from the &Unit"), tr("Make a type of the selected unit"), "unit"},
        [this] { createFromUnit(); });
    m_needOwnType << addNewAction(this, {"renameType", tr("&Rename the Type…"), tr("Rename this type"), "rename"},
                                  [this] { askForName(); });
    m_needOwnType << addNewAction(
        this, {"deleteType", tr("&Delete the Type"), tr("Delete this type; its units keep their values"), "delete"},
        [=, this] {
            if (confirmDeleting(m_workspace, chosen(), *this))
                m_workspace.document.edit(tr("Delete a Type"),
                                          [&](Encounter& edited) { removeType(edited, chosen()); });
        });
    m_transfer =
        addNewAction(this,
                     {"transferType", tr("&Share It in the Rulebook"),
                      tr("Move this type into the rulebook or, from there, copy it into this encounter"), "book"},
                     [this] { transfer(); });
    m_needOwnType << addNewAction(
        this, {"findTypeUses", tr("&Find Where It Is Used"), tr("List the encounters and units that use this type")},
        [=, this] { emit m_workspace.typeUsesWanted(toQt(chosen())); });
}

QWidget* TypePalette::makeHomeBand()
{
    m_home->setObjectName("typeHome");
    m_home->setAttribute(Qt::WA_StyledBackground);
    m_homeText->setContentsMargins({});
    m_changeHome->setObjectName("changeTypeHome");
    m_changeHome->setProperty("role", "link");
    m_changeHome->setFocusPolicy(Qt::TabFocus);
    makeRow(m_home, {QMargins(8, 3, 6, 3), 6}, {{m_homeText, 1}, m_changeHome});
    connect(m_changeHome, &QToolButton::clicked, this, [this] {
        if (m_workspace.document.encounter().rulebook) {
            transfer();
            return;
        }
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        addRulebookActions(m_workspace, *menu);
        menu->popup(m_changeHome->mapToGlobal(m_changeHome->rect().bottomLeft()));
    });
    return m_home;
}

int TypePalette::wantedHeight() const
{
    const int band = m_home->isHidden() ? 0 : m_home->heightForWidth(width());
    return layout()->itemAt(0)->sizeHint().height() + m_list->wantedHeight() + band;
}

void TypePalette::startAfresh()
{
    const Encounter& encounter = m_workspace.document.encounter();
    const std::vector<Owner> types = typesIn(encounter);
    m_isStockFolded = !types.empty() && QSettings().value(stockFoldKey, true).toBool();
    m_search->clear();
    if (!types.empty() && !findType(encounter, m_workspace.editor.unitType()))
        chooseType(m_workspace, types.front().name);
}

TypePalette::Listing TypePalette::listing() const
{
    const Encounter& encounter = m_workspace.document.encounter();
    Listing now{{}, {}, QFileInfo(toQt(rulebookNameOf(encounter))).fileName(), m_search->text().trimmed()};
    for (const Owner& type : typesIn(encounter))
        (type.inRulebook ? now.shared : now.own).emplace(type.name, settingsOf(encounter, type));
    now.isStockFolded = m_isStockFolded && now.search.isEmpty();
    return now;
}

void TypePalette::fill()
{
    const Encounter& encounter = m_workspace.document.encounter();
    if (const Listing now = listing(); std::exchange(m_listed, now) != now) {
        {
            const QSignalBlocker blocker(m_list);
            const int scrolled = m_list->verticalScrollBar()->value();
            m_list->clear();
            addSection(encounter.rulebook ? tr("Only in this encounter") : tr("Your types"), typeNamesIn(now.own),
                       false);
            addSection(tr("Shared in %1").arg(now.rulebook), typeNamesIn(now.shared), false);
            addSection(tr("Stock types"), stockTypesLeft(encounter), true);
            if (m_list->count() == 0)
                m_list->addHeading(tr("No type has that name"));
            m_list->doItemsLayout();
            m_list->verticalScrollBar()->setValue(scrolled);
        }
        emit refilled();
    }
    if (paletteType(encounter, m_workspace.editor.unitType()) == nullptr)
        chooseType(m_workspace, typesIn(encounter).empty() ? "knight" : typesIn(encounter).front().name);
    follow();
}

void TypePalette::addSection(const QString& heading, const std::vector<std::string>& names, bool isStock)
{
    const QStringList found = toQtList(names).filter(m_listed->search, Qt::CaseInsensitive);
    if (found.isEmpty())
        return;
    if (isStock)
        m_list->addHeading(tr("%1 (%2)").arg(heading).arg(found.size()), m_listed->isStockFolded);
    else
        m_list->addHeading(heading);
    for (const QString& name : isStock && m_listed->isStockFolded ? QStringList() : found) {
        const UnitSpec spec = specOfType(m_workspace.document.encounter(), name.toStdString());
        QListWidgetItem* item = m_list->addType(name, iconOfType(m_workspace.document, spec.type));
        item->setFlags(item->flags().setFlag(Qt::ItemIsEditable, !isStock));
        item->setToolTip(plainTooltip(tr("%1\nHealth %2. Click, then click the map to place one.")
                                          .arg(name, QString::number(spec.stats.health))));
    }
}

void TypePalette::follow()
{
    const Encounter& encounter = m_workspace.document.encounter();
    {
        const QSignalBlocker blocker(m_list);
        if (QListWidgetItem* item = m_list->itemOf(toQt(m_workspace.editor.unitType())); item != m_list->currentItem())
            m_list->setCurrentItem(item);
    }
    const bool isOwn = findType(encounter, m_workspace.editor.unitType()).has_value();
    for (QAction* action : m_needOwnType)
        action->setEnabled(isOwn);
    m_transfer->setEnabled(isOwn && encounter.rulebook);
    m_fromUnit->setEnabled(m_workspace.selectedOwners().size() == 1);
    m_new->setToolTip(plainTooltip(encounter.rulebook ? tr("Make a new unit type, shared through the rulebook")
                                                      : tr("Make a new unit type")));
    showHome();
}

void TypePalette::showHome()
{
    const Encounter& encounter = m_workspace.document.encounter();
    const std::optional<Owner> type = findType(encounter, m_workspace.editor.unitType());
    const QString rulebook = QFileInfo(toQt(rulebookNameOf(encounter))).fileName();
    const bool isShared = type && type->inRulebook;
    const bool replacesShared = type && !isShared && exists(encounter, Owner::ofType(type->name, true));
    setFlag(*m_home, "shared", isShared);
    m_transfer->setText(isShared ? tr("&Make a Version for This Encounter") : tr("&Share It in the Rulebook"));
    m_changeHome->setVisible(type.has_value());
    if (!type) {
        m_homeText->setText(tr("A stock type"));
    } else if (isShared) {
        m_homeText->setText(tr("Shared: edits reach every encounter that uses %1").arg(rulebook));
        m_changeHome->setText(tr("Change only here"));
    } else {
        m_homeText->setText(replacesShared ? tr("This encounter's version of a shared type")
                                           : tr("Only in this encounter"));
        m_changeHome->setText(encounter.rulebook ? tr("Share in the rulebook") : tr("Share in a rulebook…"));
    }
}

void TypePalette::showMenu(QPoint at)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (const QListWidgetItem* item = m_list->itemAt(at); TypeList::isType(item)) {
        chooseType(m_workspace, item->text().toStdString());
        menu->addAction(tr("&Place on the Map"), this, [this] { m_workspace.editor.setTool(ToolKind::Unit); });
        for (QAction* action : actions())
            if (action != m_new && action != m_fromUnit)
                menu->addAction(action);
        menu->addSeparator();
    }
    menu->addActions({m_new, m_fromUnit});
    menu->popup(m_list->viewport()->mapToGlobal(at));
}

void TypePalette::create(const std::string& name, const Settings& type)
{
    std::optional<std::string> made;
    m_workspace.document.edit(tr("New Type"), [&](Encounter& edited) {
        made = addType(edited, name, type);
        if (made && edited.rulebook)
            moveOrCopyShared(m_workspace, edited, Owner::ofType(*made));
    });
    introduce(made);
}

void TypePalette::createFromUnit()
{
    std::optional<std::string> made;
    const std::size_t index = m_workspace.selectedOwners().front().unitIndex;
    m_workspace.document.edit(tr("New Type"), [&](Encounter& edited) {
        made = makeTypeOf(edited, edited.units[index]);
        if (made && edited.rulebook)
            moveOrCopyShared(m_workspace, edited, Owner::ofType(*made));
    });
    introduce(made);
}

void TypePalette::introduce(const std::optional<std::string>& made)
{
    if (!made) {
        emit m_workspace.noticed(tr("The encounter already has as many unit types as it can hold."));
        return;
    }
    m_search->clear();
    emit m_workspace.editor.revealRequested({Owner::ofType(*made), {}});
    // Its name is ready to be typed over.
    m_list->scrollToItem(m_list->currentItem());
    m_list->editItem(m_list->currentItem());
}

void TypePalette::transfer()
{
    m_workspace.document.edit(tr("Move a Type"), [this](Encounter& edited) {
        moveOrCopyShared(m_workspace, edited, findType(edited, m_workspace.editor.unitType()).value());
    });
}

void TypePalette::askForName()
{
    const std::string from = m_workspace.editor.unitType();
    QString text = toQt(from);
    for (QString prompt = tr("The new name, for the type and all that uses it:");;
         prompt = tr("Another type has that name. New name:")) {
        text = QInputDialog::getText(this, tr("Rename the Type"), prompt, QLineEdit::Normal, text).trimmed();
        if (rename(from, text.toStdString()))
            return;
    }
}

bool TypePalette::rename(const std::string& from, const std::string& to)
{
    const Encounter& encounter = m_workspace.document.encounter();
    if (to.empty() || to == from || !findType(encounter, from))
        return true;
    if (findType(encounter, to))
        return false;
    const EditorState& editor = m_workspace.editor;
    const std::string chosen = editor.unitType() == from ? to : editor.unitType();
    const std::string side = editor.side();
    m_workspace.document.edit(tr("Rename a Type"), [&](Encounter& edited) { renameType(edited, from, to); });
    m_workspace.editor.setUnitType(chosen, side);
    return true;
}

} // namespace sandtable
