#include "tests/widgets/support/project_desk.h"

#include "core/editing/field_edits.h"
#include "widgets/project/project_rows.h"

#include <QDir>
#include <QListView>

namespace sandtable::test {
namespace {

QModelIndex listedRow(const ProjectDesk& desk, const QString& name)
{
    return desk.find<ProjectRows>().indexOf(canonicalPath(desk.pathOf(name)));
}

} // namespace

ProjectDesk::ProjectDesk(std::shared_ptr<FreshProfile> shared)
    : Desk(std::move(shared))
{
    key(Qt::Key_W, Qt::ControlModifier);
}

QString ProjectDesk::pathOf(const QString& name) const
{
    return profile->path("game/" + name);
}

void ProjectDesk::put(const QString& name, const QByteArray& bytes) const
{
    QDir().mkpath(QFileInfo(pathOf(name)).path());
    write("game/" + name, bytes);
}

void ProjectDesk::putThreeEncounters() const
{
    put("rules.json", R"({"format": "sandtable-rulebook", "version": 1, "unitTypes": {
        "imp": {"ai": "classic", "stats": {"health": 11, "movement": 5, "physicalPower": 2}},
        "hero": {"ai": "classic", "stats": {"health": 11, "movement": 5, "physicalPower": 2}}}})");
    for (const QByteArray name : {"Fort", "Gate", "Moor"})
        put(name.toLower() + ".json", R"({"format": "sandtable-encounter", "version": 1, "name": ")" + name + R"(",
            "rulebook": "rules.json", "map": {"rows": ["...."]}, "units": [
            {"id": "a", "type": "hero", "side": "party", "at": [0, 0]},
            {"id": "b", "type": "imp", "side": "foes", "at": [3, 0]}]})");
}

void ProjectDesk::openProject() const
{
    window.opener().open(profile->path("game"));
    if (!QTest::qWaitFor([this] { return !window.opener().isOpeningProject(); }, 60'000))
        qFatal("The project was never read");
}

QString ProjectDesk::listed(const QString& name) const
{
    return listedRow(*this, name).data(Qt::AccessibleTextRole).toString();
}

void ProjectDesk::clickListed(const QString& name, Qt::MouseButton button) const
{
    if (!QTest::qWaitFor([&] { return listedRow(*this, name).isValid(); }, 60'000))
        qFatal("The project does not list %s", qPrintable(name));
    auto& list = find<QListView>("projectFiles");
    list.scrollTo(listedRow(*this, name));
    const QPoint point = list.visualRect(listedRow(*this, name)).center();
    if (button == Qt::LeftButton) {
        QTest::mouseClick(list.viewport(), button, {}, point);
    } else {
        QContextMenuEvent event(QContextMenuEvent::Mouse, point, list.viewport()->mapToGlobal(point));
        QCoreApplication::sendEvent(list.viewport(), &event);
    }
    QCoreApplication::processEvents();
}

double ProjectDesk::settledOdds(const QString& name) const
{
    const auto standing = [&] { return workbench.odds.standingOf(canonicalPath(pathOf(name))); };
    const bool isIn = QTest::qWaitFor([&] { return standing().due == ProjectOdds::Due::Nothing; }, 60'000);
    return isIn && standing().wins ? standing().wins->rate : -1;
}

void ProjectDesk::setShared(const std::string& type, std::string_view key, std::int64_t value) const
{
    document().edit("Change", [&](Encounter& edited) { setField(edited, Owner::ofType(type, true), key, value); });
}

QStringList ProjectDesk::tabTitles() const
{
    QStringList titles;
    const QTabBar& bar = *window.tabs().bar();
    for (int index = 0; index < bar.count(); ++index)
        titles << bar.tabText(index);
    return titles;
}

} // namespace sandtable::test
