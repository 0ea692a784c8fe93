#pragma once

#include "widgets/common/controls.h"

namespace sandtable {

inline bool isSmallSidePane(const QWidget& pane)
{
    return pane.width() < 260 || pane.height() < 230;
}

/// Gives the parts of a pane of notes the type that suits its size. True if that has changed.
inline bool fitSidePane(QWidget& pane)
{
    const bool isSmall = isSmallSidePane(pane);
    if (pane.property("small").toBool() == isSmall)
        return false;
    setFlag(pane, "small", isSmall);
    for (QWidget* part : pane.findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        setFlag(*part, "small", isSmall);
    return true;
}

} // namespace sandtable
