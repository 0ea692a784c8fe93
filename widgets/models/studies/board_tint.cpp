#include "widgets/models/studies/board_tint.h"

namespace sandtable {

void TileFeed::put(std::shared_ptr<const WhatIf> known)
{
    const std::scoped_lock lock(m_mutex);
    m_latest = std::move(known);
}

std::shared_ptr<const WhatIf> TileFeed::latest() const
{
    const std::scoped_lock lock(m_mutex);
    return m_latest;
}

BoardTint::BoardTint(Lab& lab)
    : m_lab(lab)
{
    connect(&lab, &Lab::viewChanged, this, &BoardTint::changed);
    connect(&lab, &Lab::progressed, this, &BoardTint::followFeed);
}

void BoardTint::setLabInFront(bool isInFront)
{
    if (std::exchange(m_isLabInFront, isInFront) != isInFront)
        emit changed();
}

void BoardTint::turnTo(std::optional<StudyKind> page)
{
    if (std::exchange(m_page, page) == page)
        return;
    emit pageTurned();
    emit changed();
}

std::optional<BoardTint::ShownHeat> BoardTint::shownHeat() const
{
    const StudyResult* batch = m_lab.result(StudyKind::Batch);
    if (!m_heat || m_page != StudyKind::Batch || batch == nullptr || m_lab.isStale(StudyKind::Batch))
        return std::nullopt;
    return ShownHeat{m_heat->kind, batch->scenario->findSide(m_heat->side)};
}

void BoardTint::showHeat(std::optional<HeatChoice> heat)
{
    m_heat = std::move(heat);
    emit changed();
}

bool BoardTint::isAskingWhatIf() const
{
    return m_page == StudyKind::WhatIf && m_isLabInFront;
}

std::shared_ptr<const WhatIf> BoardTint::shownWhatIf() const
{
    if (!isAskingWhatIf())
        return nullptr;
    if (isFed() || m_soFar)
        return m_soFar;
    const StudyResult* last = m_lab.result(StudyKind::WhatIf);
    return last != nullptr && !m_lab.isStale(StudyKind::WhatIf) ? last->whatIf : nullptr;
}

std::shared_ptr<TileFeed> BoardTint::openFeed()
{
    auto feed = std::make_shared<TileFeed>();
    m_feed = feed;
    m_soFar.reset();
    emit changed();
    return feed;
}

void BoardTint::followFeed()
{
    const std::shared_ptr<TileFeed> feed = m_feed.lock();
    if (!m_lab.isBusy() && (feed || m_soFar)) {
        m_feed.reset();
        m_soFar.reset();
        emit changed();
    } else if (feed && feed->latest() != m_soFar) {
        m_soFar = feed->latest();
        emit changed();
    }
}

} // namespace sandtable
