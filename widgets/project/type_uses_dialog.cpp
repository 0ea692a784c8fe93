#include "widgets/project/type_uses_dialog.h"

#include "core/editing/rulebook_changes.h"

#include <QFileInfo>

#include <set>

namespace sandtable {
namespace {

Note noteOnUses(const ProjectFile& file, const std::string& type, const std::vector<Owner>& owners)
{
    constexpr qsizetype mostNamed = 8;
    const Encounter& encounter = *file.encounter;
    QStringList names;
    for (const Owner& owner : owners) {
        if (owner.kind == Owner::Kind::Unit)
            names << toQt(resolve(encounter, encounter.units[owner.unitIndex]).name);
        else if (owner.kind == Owner::Kind::Entry)
            names << tr("the %1 %2").arg(toQt(infoOf(owner.catalog).noun), toQt(owner.name));
        else
            names << (owner.kind == Owner::Kind::UnitType ? tr("the type %1").arg(toQt(owner.name)) : tr("its rules"));
    }
    if (names.size() > mostNamed)
        names = names.mid(0, mostNamed) << tr("%1 more").arg(names.size() - mostNamed);
    const bool isOwn = encounter.rulebook && encounter.unitTypes.contains(type);
    return {.icon = themedIcon("samples", &ThemeColors::accent),
            .title = file.title,
            .aside = isOwn ? tr("has its own type of that name") : QFileInfo(file.path).fileName(),
            .detail = names.join(", ")};
}

} // namespace

TypeUsesDialog::TypeUsesDialog(std::vector<ProjectFile> encounters, const QString& type, QWidget* parent)
    : QDialog(parent)
    , m_encounters(std::move(encounters))
{
    setWindowTitle(tr("Where a Type Is Used"));
    setProperty("helpTopic", "projects.md#renaming-copying-and-finding");
    resize(480, 360);
    std::set<QString> types;
    if (!type.isEmpty())
        types.insert(type);
    for (const ProjectFile& file : m_encounters)
        for (const Owner& owner : typesIn(*file.encounter))
            types.insert(toQt(owner.name));
    m_type->setObjectName("soughtType");
    m_type->setAccessibleName(tr("Type"));
    m_type->addItems(QStringList(types.begin(), types.end()));
    m_type->setCurrentText(type);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    makeColumn(this, {},
               {makeRow(nullptr, {}, {makeLabel(tr("Type")), {m_type, 1}}),
                {m_list, 1},
                makeRow(nullptr, {}, {{m_total, 1}, buttons})});
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_type, &QComboBox::currentIndexChanged, this, &TypeUsesDialog::search);
    connect(m_list, &NoteList::chosen, this, [this](std::size_t row) {
        m_chosen = row;
        accept();
    });
    search();
}

void TypeUsesDialog::search()
{
    const std::string type = m_type->currentText().toStdString();
    m_uses.clear();
    std::vector<Note> notes;
    for (const ProjectFile& file : m_encounters) {
        std::vector<Owner> owners = type.empty() ? std::vector<Owner>() : usesOfType(*file.encounter, type);
        if (owners.empty())
            continue;
        notes.push_back(noteOnUses(file, type, owners));
        m_uses.push_back({file.path, std::move(owners)});
    }
    m_total->setText(notes.empty()
                         ? tr("No encounter uses it.")
                         : tr("In %1 of %2. Click one to go there.").arg(notes.size()).arg(m_encounters.size()));
    m_list->setNotes(std::move(notes));
}

} // namespace sandtable
