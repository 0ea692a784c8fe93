#include "widgets/editor/type_palette.h"

#include "core/editing/entry_edits.h"
#include "widgets/common/controls.h"
#include "widgets/models/support/bundled.h"

#include <QInputDialog>
#include <QScrollBar>

namespace sandtable {
namespace {

constexpr int iconSide = 2 * tilePixels;
constexpr QSize cell(57, 52);

UnitSpec specOf(const std::string& name, const Settings& type)
{
    UnitSpec spec = resolve(Encounter{}, UnitEntry{name, {}, type});
    spec.type = name;
    return spec;
}

} // namespace

TypePalette::TypePalette(Workspace& workspace)
    : m_workspace(workspace)
{
    m_list->setObjectName("palette");
    m_list->setAccessibleName(tr("Unit types"));
    keepKeys(*m_list, {Qt::Key_Delete});
    m_list->setViewMode(QListView::IconMode);
    m_list->setMovement(QListView::Static);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setIconSize({iconSide, iconSide});
    m_list->setGridSize(cell);
    m_list->setVerticalScrollMode(QListView::ScrollPerPixel);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setStyleSheet("font-size: 10px");
    // A part of the next row shows that there is more.
    m_list->setFixedHeight(cell.height() * 2 + 16);
    m_side->setToolTip(tr("The side of the units that you place. A unit's form can name a new side."));

    m_fromUnit = makeAction(
        this, {"typeFromUnit", tr("New Type from the &Unit"), tr("Make a type of the selected unit"), "unit"},
        [this] { createFromUnit(); });
    m_needOwnType = {makeAction(this, {"renameType", tr("&Rename the Type…"), tr("Rename this type"), "rename"},
                                [this] { rename(); }),
                     makeAction(this,
                                {"deleteType", tr("&Delete the Type"),
                                 tr("Delete this type; its units keep their values"), "delete"},
                                [this] { remove(); })};
    addNewAction(this, {"newType", tr("&New Type"), tr("Make a new unit type"), "new"}, [this] {
        create("new-type", {{{"ai", "tactician"}, {"sprite", "knight"}, {"stats.physicalPower", std::int64_t{3}}}, {}});
    });
    addNewAction(this, {"copyType", tr("&Copy the Type"), tr("Make a new type like this one"), "duplicate"}, [this] {
        const std::string name = m_workspace.editor.unitType();
        if (const Settings* type = paletteType(m_workspace.document.encounter(), name))
            create(name, Settings(*type));
    });
    addAction(m_fromUnit);
    addActions(m_needOwnType);
    m_transfer =
        addNewAction(this,
                     {"transferType", tr("&Move to or Copy from the Rulebook"),
                      tr("Move this type into the rulebook or, from there, copy it into this encounter"), "book"},
                     [this] {
                         m_workspace.document.edit(tr("Move a Type"), [this](Encounter& edited) {
                             transferEntry(edited, findType(edited, m_workspace.editor.unitType()).value());
                         });
                     });

    QBoxLayout* row = makeRow(nullptr, {QMargins(8, 2, 4, 0), 0}, {makeLabel(tr("Place as"), "muted")});
    row->addSpacing(4);
    row->addWidget(m_side, 1);
    row->addSpacing(6);
    for (QAction* action : actions())
        row->addWidget(makeButton(action));
    makeColumn(this, noGaps, {m_list, row});

    connect(m_list, &QListWidget::currentTextChanged, this,
            [this](const QString& name) { choose(name.toStdString()); });
    connect(m_list, &QListWidget::itemClicked, this, [this] { m_workspace.editor.setTool(ToolKind::Unit); });
    connect(m_side, &QComboBox::textActivated, this, [this](const QString& side) {
        m_workspace.editor.setUnitType(m_workspace.editor.unitType(), side.toStdString());
    });
    connect(&workspace.document, &Document::changed, this, [this](Document::Change change) {
        if (change.touchesFields)
            fill();
    });
    connect(&workspace.editor, &EditorState::changed, this, &TypePalette::follow);
    connect(&workspace.selection, &Selection::unitsChanged, this, &TypePalette::follow);
}

void TypePalette::fill()
{
    const Encounter& encounter = m_workspace.document.encounter();
    Entries types;
    for (const Owner& type : typesIn(encounter))
        types.emplace(type.name, settingsOf(encounter, type));
    if (m_listed != types) {
        m_listed = types;
        const QSignalBlocker blocker(m_list);
        const int scrolled = m_list->verticalScrollBar()->value();
        m_list->clear();
        const auto add = [&](const std::string& name, const Settings& type, bool isStock) {
            const UnitSpec spec = specOf(name, type);
            auto* item = new QListWidgetItem(spriteIcon(m_workspace.document.sprites().artOf(spec).standing),
                                             toQt(name), m_list);
            QFont font;
            font.setItalic(isStock);
            item->setFont(font);
            item->setSizeHint(cell - QSize(2, 2));
            item->setToolTip(plainTooltip(
                (isStock ? tr("%1, a stock type\nHealth %2, speed %3") : tr("%1\nHealth %2, speed %3"))
                    .arg(toQt(name), QString::number(spec.stats.health), QString::number(spec.stats.speed))));
        };
        // A stock type keeps its place when it joins the encounter, so that the list never shifts under the pointer.
        for (const auto& [name, type] : types)
            if (!stock().unitTypes.contains(name))
                add(name, type, false);
        for (const auto& [name, type] : stock().unitTypes)
            add(name, *paletteType(encounter, name), !types.contains(name));
        m_list->doItemsLayout();
        m_list->verticalScrollBar()->setValue(scrolled);
    }
    if (paletteType(encounter, m_workspace.editor.unitType()) == nullptr)
        choose(m_list->item(0)->text().toStdString());
    follow();
}

void TypePalette::follow()
{
    const EditorState& editor = m_workspace.editor;
    const QSignalBlocker blocker(m_list);
    m_list->setCurrentItem(m_list->findItems(toQt(editor.unitType()), Qt::MatchExactly).value(0));
    m_side->clear();
    m_side->addItems(sideNames(m_workspace.document.units()) << toQt(editor.side()));
    m_side->setCurrentText(toQt(editor.side()));
    if (m_side->currentIndex() < m_side->count() - 1)
        m_side->removeItem(m_side->count() - 1);
    for (QAction* action : m_needOwnType)
        action->setEnabled(findType(m_workspace.document.encounter(), editor.unitType()).has_value());
    m_transfer->setEnabled(m_needOwnType.front()->isEnabled() && m_workspace.document.encounter().rulebook);
    m_fromUnit->setEnabled(m_workspace.selectedOwners().size() == 1);
}

void TypePalette::choose(const std::string& name)
{
    const Encounter& encounter = m_workspace.document.encounter();
    const Settings* type = paletteType(encounter, name);
    if (type == nullptr)
        return;
    // The type's own side, else that of its first unit, else the side already chosen.
    std::string side = specOf(name, *type).side;
    const std::span<const UnitSpec> units = m_workspace.document.units();
    if (const auto first = std::ranges::find(units, name, &UnitSpec::type); side.empty() && first != units.end())
        side = first->side;
    m_workspace.editor.setUnitType(name, side.empty() ? m_workspace.editor.side() : side);
}

void TypePalette::create(const std::string& name, const Settings& type)
{
    std::optional<std::string> made;
    m_workspace.document.edit(tr("New Type"), [&](Encounter& edited) {
        made = addType(edited, name, type);
        if (made && m_workspace.rulesOwner().inRulebook)
            transferEntry(edited, Owner::ofType(*made));
    });
    if (made)
        emit m_workspace.editor.revealRequested({Owner::ofType(*made), {}});
    else
        emit m_workspace.noticed(tr("The encounter already has as many unit types as it can hold."));
}

void TypePalette::createFromUnit()
{
    std::optional<std::string> made;
    const std::size_t index = m_workspace.selectedOwners().front().unitIndex;
    m_workspace.document.edit(tr("New Type"),
                              [&](Encounter& edited) { made = makeTypeOf(edited, edited.units[index]); });
    if (made)
        emit m_workspace.editor.revealRequested({Owner::ofType(*made), {}});
}

void TypePalette::rename()
{
    const std::string from = m_workspace.editor.unitType();
    QString prompt = tr("New name:");
    for (QString text = toQt(from);;) {
        text = QInputDialog::getText(this, tr("Rename the Type"), prompt, QLineEdit::Normal, text).trimmed();
        const std::string to = text.toStdString();
        const Encounter& encounter = m_workspace.document.encounter();
        if (to.empty() || to == from || !findType(encounter, from))
            return;
        if (!findType(encounter, to)) {
            m_workspace.document.edit(tr("Rename a Type"), [&](Encounter& edited) { renameType(edited, from, to); });
            choose(to);
            return;
        }
        prompt = tr("Another type has that name. New name:");
    }
}

void TypePalette::remove()
{
    const std::string name = m_workspace.editor.unitType();
    m_workspace.document.edit(tr("Delete a Type"), [&](Encounter& edited) { removeType(edited, name); });
}

} // namespace sandtable
