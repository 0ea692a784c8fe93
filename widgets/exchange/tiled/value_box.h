#pragma once

#include "widgets/common/controls.h"

#include <QComboBox>
#include <QWheelEvent>

namespace sandtable {

/// A choice among values that have captions. The wheel scrolls the list that it is in, and never changes it.
class ValueBox : public QComboBox {
public:
    explicit ValueBox(const QString& accessibleName)
    {
        setAccessibleName(accessibleName);
        setFocusPolicy(Qt::StrongFocus);
        setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
        setMinimumContentsLength(8);
        setMaxVisibleItems(20);
    }

    void offer(const QString& caption, const std::string& value) { addItem(caption, toQt(value)); }
    std::string value() const { return currentData().toString().toStdString(); }
    /// A value that is not on offer is added.
    void choose(const std::string& value)
    {
        if (findData(toQt(value)) < 0)
            offer(toQt(value), value);
        setCurrentIndex(findData(toQt(value)));
    }

private:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

} // namespace sandtable
