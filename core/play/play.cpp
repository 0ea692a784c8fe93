#include "core/play/play.h"

#include <stdexcept>

namespace sandtable {

void expectAccepted(std::optional<Refusal> refusal)
{
    // Not an assert: in a release build the play loop would repeat the refused command for ever.
    if (refusal)
        throw std::logic_error("the battle refused a command that the engine itself gave");
}

} // namespace sandtable
