#pragma once

#include "tests/widgets/support/desk.h"

namespace sandtable::test {

/// The window on its start page, with ways to make and work a project in the profile's folder "game".
class ProjectDesk : public Desk {
public:
    explicit ProjectDesk(std::shared_ptr<FreshProfile> shared = std::make_shared<FreshProfile>());

    QString pathOf(const QString& name) const;
    QByteArray onDisk(const QString& name) const { return contentsOf(pathOf(name)); }
    void put(const QString& name, const QByteArray& bytes) const;
    /// `rules.json` with the types imp and hero, and `fort.json`, `gate.json` and `moor.json`, which use it.
    void putThreeEncounters() const;
    /// Waits until its first tab shows.
    void openProject() const;

    /// What the list says of that file; empty if it is not listed.
    QString listed(const QString& name) const;
    void clickListed(const QString& name, Qt::MouseButton button = Qt::LeftButton) const;
    /// Once its count is finished; -1 if it has none.
    double settledOdds(const QString& name) const;
    /// In the tab in front.
    Document& document() const { return tab().workspace().document; }
    void setShared(const std::string& type, std::string_view key, std::int64_t value) const;
    QStringList tabTitles() const;
};

} // namespace sandtable::test
