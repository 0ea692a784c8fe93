#include "widgets/editor/type_choice.h"

#include "widgets/common/controls.h"
#include "widgets/models/support/bundled.h"

namespace sandtable {

UnitSpec specOfType(const Encounter& encounter, const std::string& name)
{
    UnitSpec spec = resolve(Encounter{}, UnitEntry{name, {}, *paletteType(encounter, name)});
    spec.type = name;
    return spec;
}

QIcon iconOfType(Document& document, const std::string& name)
{
    return spriteIcon(document.sprites().artOf(specOfType(document.encounter(), name)).standing);
}

std::string usualSideOf(const Document& document, const std::string& name)
{
    const std::string own = specOfType(document.encounter(), name).side;
    const auto first = std::ranges::find(document.units(), name, &UnitSpec::type);
    return own.empty() && first != document.units().end() ? first->side : own;
}

std::vector<std::string> stockTypesLeft(const Encounter& encounter)
{
    std::vector<std::string> names;
    for (const auto& [name, type] : stock().unitTypes)
        if (!findType(encounter, name))
            names.push_back(name);
    return names;
}

void chooseType(Workspace& workspace, const std::string& name)
{
    if (paletteType(workspace.document.encounter(), name) == nullptr)
        return;
    const std::string side = usualSideOf(workspace.document, name);
    workspace.editor.setUnitType(name, side.empty() ? workspace.editor.side() : side);
}

} // namespace sandtable
