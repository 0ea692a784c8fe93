#include "widgets/models/studies/board_tint.h"

namespace sandtable {

BoardTint::BoardTint(Lab& lab)
    : m_lab(lab)
{
    connect(&lab, &Lab::viewChanged, this, &BoardTint::changed);
}

std::optional<Heat> BoardTint::shownHeat() const
{
    return m_lab.result(StudyKind::Batch) != nullptr && !m_lab.isStale(StudyKind::Batch) ? m_heat : std::nullopt;
}

void BoardTint::showHeat(std::optional<Heat> heat)
{
    m_heat = heat;
    emit changed();
}

} // namespace sandtable
