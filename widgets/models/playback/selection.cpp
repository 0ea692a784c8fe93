#include "widgets/models/playback/selection.h"

#include <algorithm>

namespace sandtable {

bool Selection::contains(const std::string& id) const
{
    return std::ranges::find(m_units, id) != m_units.end();
}

void Selection::select(std::vector<std::string> ids)
{
    if (ids == m_units)
        return;
    m_units = std::move(ids);
    emit unitsChanged();
}

void Selection::point(std::optional<Pointer> pointer)
{
    if (std::exchange(m_pointer, pointer) != pointer)
        emit pointerChanged();
}

void Selection::pointAtNext(const std::vector<Tile>& tiles)
{
    if (tiles.empty())
        return;
    const auto pointed = m_pointer ? std::ranges::find(tiles, m_pointer->tile) : tiles.end();
    point(Pointer{tiles.end() - pointed > 1 ? *(pointed + 1) : tiles.front()});
}

void Selection::ask(Question question)
{
    if (question == m_question)
        return;
    m_question = std::move(question);
    emit questionChanged();
}

} // namespace sandtable
