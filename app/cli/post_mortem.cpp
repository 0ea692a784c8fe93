#include "app/cli/command_table.h"

namespace sandtable::cli {

void addPostMortemCommand(CommandTable& /*table*/) { }

} // namespace sandtable::cli
