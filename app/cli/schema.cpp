#include "core/files/encounters/schema.h"

#include "app/cli/studies.h"
#include "core/files/campaigns/campaign_file.h"

#include <iostream>

namespace sandtable::cli {
namespace {

std::string schemaOf(const std::string& kind)
{
    if (kind == "project")
        return campaignSchema();
    return kind == "rulebook" ? rulebookSchema() : encounterSchema();
}

} // namespace

ExitStatus schemaCommand(const Arguments& arguments)
{
    const std::string schema = schemaOf(arguments.schemaKind);
    if (!arguments.output.empty() && !save(arguments.output, schema))
        return ExitStatus::BadInput;
    if (arguments.output.empty() || arguments.json)
        std::cout << schema;
    return ExitStatus::Done;
}

} // namespace sandtable::cli
