#include "widgets/forms/field_options.h"

#include "core/base/lists.h"
#include "core/editing/field_edits.h"
#include "core/editing/field_use.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/model/formula_names.h"
#include "core/wording/formula_text.h"
#include "widgets/art/terrain_art.h"
#include "widgets/common/controls.h"
#include "widgets/common/inputs.h"
#include "widgets/forms/board_choices.h"

namespace sandtable {
namespace {

std::vector<FieldOption> beginningWith(const QString& none, const QStringList& names)
{
    std::vector<FieldOption> options{{none, {}}};
    for (const QString& name : names)
        if (!name.isEmpty())
            options.push_back({name, name.toStdString()});
    return options;
}

QStringList namesOf(const std::vector<Owner>& owners)
{
    QStringList names;
    for (const Owner& owner : owners)
        names << toQt(owner.name);
    return names;
}

std::vector<FieldOption> artOptions(Document& document, bool isForUnits)
{
    std::vector<FieldOption> options =
        beginningWith(FormTarget::tr("automatic"), isForUnits ? SpriteStore::builtInNames() : terrainArtNames());
    for (FieldOption& option : std::span(options).subspan(1)) {
        UnitSpec wearer;
        wearer.sprite = option.value;
        option.icon =
            isForUnits ? document.sprites().artOf(wearer).standing : terrainArt({.name = {}, .art = option.value}, {});
    }
    return options;
}

std::vector<FieldOption> storyOptions(const Document& document, const std::optional<Owner>& owner, bool wantsFiles)
{
    const std::string own = owner ? toText(shownValue(document.encounter(), *owner, "story.file")) : "";
    QStringList names;
    for (const auto& [file, facts] : document.stories().facts) {
        if (wantsFiles)
            names << toQt(file);
        else if (file == own)
            names << toQtList(facts.knots);
    }
    return beginningWith(wantsFiles ? FormTarget::tr("none") : QString(), names);
}

QStringList actionNames(const Encounter& encounter)
{
    QStringList names = namesOf(entriesIn(encounter, Catalog::Abilities));
    for (const Owner& owner : allOwners(encounter))
        for (const auto& [key, value] : settingsOf(encounter, owner).values)
            if (key == "weapons" || key == "weapon.name")
                names << (key == "weapons" ? toQtList(namesIn(value)) : QStringList{toTyped(value)});
    names.removeDuplicates();
    return names;
}

std::optional<Catalog> catalogNamedBy(std::string_view key)
{
    for (const auto& [naming, catalog] : {std::pair("zone", Catalog::Zones), std::pair("wave", Catalog::Waves)})
        if (key == naming)
            return catalog;
    return std::nullopt;
}

std::optional<QStringList> namesFor(const Document& document, const std::optional<Owner>& owner, std::string_view key)
{
    const Encounter& encounter = document.encounter();
    QStringList names;
    if (key == "unit") {
        for (const UnitSpec& unit : document.units())
            names << toQt(unit.id);
    } else if (key == "attackerTerrain" || key == "targetTerrain") {
        const Legend legend = legendOf(encounter);
        for (const Terrain& terrain : legend.all())
            names << toQt(terrain.name);
    } else if (key == "partOf") {
        for (const ObjectiveSpec& objective : resolveEntries(encounter, Catalog::Objectives, objectiveFields()))
            names << (objective.kind >= Goal::All ? toQt(objective.name) : QString());
    } else if (const std::optional<Catalog> catalog = catalogNamedBy(key)) {
        names = namesOf(entriesIn(encounter, *catalog));
    } else if (key == "attacker" || key == "target") {
        // A rulebook must prove itself without any encounter.
        for (const Owner& type : typesIn(encounter))
            if (!owner || !owner->inRulebook || exists(encounter, Owner::ofType(type.name, true)))
                names << toQt(type.name);
    } else if (key == "startFor") {
        names = sideNames(document.units());
    } else {
        return std::nullopt;
    }
    return names;
}

} // namespace

std::vector<FieldOption> suggestionsFor(Document& document, const std::optional<Owner>& owner, std::string_view key)
{
    if (key == "sprite" || key == "art")
        return artOptions(document, key == "sprite");
    if (key == "story.file" || key == "story.knot")
        return storyOptions(document, owner, key == "story.file");
    if (key == "movementType" || key == "costs")
        return beginningWith(FormTarget::tr("none"), movementTypesIn(document.encounter()));
    if (key == "rulebook")
        return beginningWith(FormTarget::tr("none"), {toQt(rulebookNameOf(document.encounter()))});
    if (key == "side") {
        std::vector<FieldOption> sides = beginningWith({}, sideNames(document.units()));
        sides.erase(sides.begin());
        return sides;
    }
    const std::optional<QStringList> names = namesFor(document, owner, key);
    return names ? beginningWith({}, *names) : std::vector<FieldOption>();
}

std::vector<FieldOption> namesReferredTo(const Encounter& encounter, const FieldInfo& field)
{
    if (field.refers == Refers::Changeable)
        return collected(changeableNames(lexiconOf(encounter)),
                         [](const std::string& name) { return FieldOption{toQt(nameInWords(name)), name}; });
    QStringList names;
    if (field.refers == Refers::Resource) {
        names = toQtList(lexiconOf(encounter).resources);
    } else if (field.refers == Refers::Terrain) {
        const Legend legend = legendOf(encounter);
        for (const Terrain& terrain : legend.all())
            if (terrain.glyph != doorGlyph && terrain.glyph != exitGlyph)
                names << toQt(terrain.name);
    } else if (const std::optional<Catalog> catalog = catalogNamedAs(field.refers)) {
        names = namesOf(entriesIn(encounter, *catalog));
    } else {
        names = field.refers == Refers::Action ? actionNames(encounter) : namesOf(typesIn(encounter));
    }
    return beginningWith(field.kind == FieldKind::Text ? QString() : FormTarget::tr("none"), names);
}

} // namespace sandtable
