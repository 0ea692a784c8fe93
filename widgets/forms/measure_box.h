#pragma once

#include "core/model/measure.h"
#include "widgets/common/inputs.h"

namespace sandtable {

/// A choice of measure, with what each means as its tooltip.
class MeasureBox : public ChoiceBox {
public:
    explicit MeasureBox(const QString& name);

    Measure measure() const { return static_cast<Measure>(currentIndex()); }
    void setMeasure(Measure measure) { setCurrentIndex(static_cast<int>(measure)); }
};

} // namespace sandtable
