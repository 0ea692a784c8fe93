#include "core/files/encounters/schema.h"

#include "app/cli/studies.h"

#include <iostream>

namespace sandtable::cli {

ExitStatus schemaCommand(const Arguments& arguments)
{
    const std::string schema = arguments.schemaKind == "rulebook" ? rulebookSchema() : encounterSchema();
    if (!arguments.output.empty() && !save(arguments.output, schema))
        return ExitStatus::BadInput;
    if (arguments.output.empty() || arguments.json)
        std::cout << schema;
    return ExitStatus::Done;
}

} // namespace sandtable::cli
