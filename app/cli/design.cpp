#include "app/cli/command_table.h"

namespace sandtable::cli {

void addDesignCommand(CommandTable& /*table*/) { }

} // namespace sandtable::cli
