#include "core/base/described.h"

#include "core/base/strings.h"

namespace sandtable {

std::vector<std::string> namesInList(std::string_view list)
{
    std::vector<std::string> names = splitAt(list, ',');
    for (std::string& name : names)
        name.replace(0, 1, asciiLower(name.substr(0, 1)));
    return names;
}

} // namespace sandtable
