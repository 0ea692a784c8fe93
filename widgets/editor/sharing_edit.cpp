#include "widgets/editor/sharing_edit.h"

#include "core/base/lists.h"
#include "core/editing/entry_edits.h"
#include "core/editing/sharing.h"
#include "widgets/art/conversions.h"

namespace sandtable {

Owner moveOrCopyShared(Workspace& workspace, Encounter& edited, Owner owner)
{
    if (owner.inRulebook)
        return transferEntry(edited, owner);
    const QStringList others = toQtList(collected(shareWithWhatItNames(edited, owner), &Owner::name));
    if (!others.isEmpty())
        emit workspace.noticed(
            tr("%1 is shared now, and so is what it needs: %2.").arg(toQt(owner.name), others.join(", ")));
    owner.inRulebook = true;
    return owner;
}

} // namespace sandtable
