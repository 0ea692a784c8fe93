#include "widgets/project/project_rows.h"

#include "core/base/percent.h"
#include "core/lab/findings/measure_findings.h"
#include "widgets/common/controls.h"
#include "widgets/forms/designer_words.h"

#include <QDir>

namespace sandtable {
namespace {

using ListedKind = ProjectFile::Kind;
using RowRole = ProjectRow::Role;

QString counted(qsizetype count, const char* one, const char* many)
{
    return tr(count == 1 ? one : many).arg(count);
}

QString wordsFor(const ProjectFile& file, const Diagnostic& problem)
{
    if (!file.encounter)
        return placeAndCause(problem);
    if (problem.file.empty() || toQt(problem.file) == file.path)
        return problemInWords(*file.encounter, problem);
    return QFileInfo(toQt(problem.file)).fileName() + ": " + toQt(problem.message);
}

bool isForeign(const ProjectFile& file)
{
    return file.kind == ListedKind::Unreadable && !hasErrors(file.problems);
}

QString sidesOf(const Encounter& encounter)
{
    qsizetype party = 0;
    qsizetype others = 0;
    for (const UnitEntry& unit : encounter.units)
        if (const UnitSpec spec = resolve(encounter, unit); !spec.isProp)
            ++(spec.side == partySide ? party : others);
    return party > 0 ? tr("%1 against %2").arg(party).arg(others) : counted(others, "%1 unit", "%1 units");
}

} // namespace

ProjectRows::ProjectRows(const Project& project, const ProjectOdds& odds, QObject* parent)
    : QAbstractListModel(parent)
    , m_project(project)
    , m_odds(odds)
{
    const auto redraw = [this] {
        if (!m_rows.empty())
            emit dataChanged(index(0), index(rowCount() - 1));
    };
    connect(&project, &Project::listChanged, this, &ProjectRows::arrange);
    connect(&project, &Project::scanned, this, &ProjectRows::arrange);
    connect(&project, &Project::scanned, this, redraw);
    connect(&project, &Project::fileChanged, this, redraw);
    connect(&project, &Project::modifiedChanged, this, &ProjectRows::arrange);
    connect(&project, &Project::modifiedChanged, this, redraw);
    connect(&odds, &ProjectOdds::changed, this, [this](const QString& path) {
        if (const QModelIndex row = indexOf(path); row.isValid())
            emit dataChanged(row, row);
    });
}

int ProjectRows::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

QVariant ProjectRows::data(const QModelIndex& index, int role) const
{
    const ProjectFile* file = fileAt(index);
    if (role == Qt::DisplayRole)
        return file != nullptr ? file->title : rowAt(index).key;
    if (role == Qt::ToolTipRole && file != nullptr)
        return plainTooltip(detailsOf(*file));
    if (role != Qt::AccessibleTextRole || file == nullptr)
        return {};
    const FileSummary summary = summaryOf(*file);
    return QStringList{summary.title, summary.odds, summary.remark,
                       summary.meetsBrief == true ? tr("Meets its brief") : QString()}
        .join(' ')
        .simplified();
}

Qt::ItemFlags ProjectRows::flags(const QModelIndex& index) const
{
    return index.isValid() && rowAt(index).role != RowRole::Heading ? Qt::ItemIsEnabled | Qt::ItemIsSelectable
                                                                    : Qt::NoItemFlags;
}

const ProjectFile* ProjectRows::fileAt(const QModelIndex& index) const
{
    return index.isValid() && rowAt(index).role == RowRole::File ? m_project.find(rowAt(index).key) : nullptr;
}

QModelIndex ProjectRows::indexOf(const QString& path) const
{
    const auto row = std::ranges::find(m_rows, ProjectRow{RowRole::File, path});
    return row != m_rows.end() ? index(static_cast<int>(row - m_rows.begin())) : QModelIndex();
}

FileSummary ProjectRows::summaryOf(const ProjectFile& file) const
{
    FileSummary summary{file.title};
    if (const int stage = m_project.stageOf(file.path); stage > 0)
        summary.title.prepend(QString("%1. ").arg(stage));
    if (m_project.isModified(file.path))
        summary.title += " •";
    const ProjectOdds::Standing& standing = m_odds.standingOf(file.path);
    summary.isRough = standing.isStale || standing.due < ProjectOdds::Due::Brief;
    if (standing.wins)
        summary.odds = toQt(percentFigure(standing.wins->rate * 100, 0)) + '%';
    else if (summary.isRough)
        summary.odds = "…";
    if (!standing.brief.rulings.empty() && (standing.brief.isMet() || standing.brief.isMissed()))
        summary.meetsBrief = standing.brief.isMet();

    const Diagnostics problems = m_odds.problemsOf(file);
    const auto error = std::ranges::find(problems, Severity::Error, &Diagnostic::severity);
    if (error != problems.end() && isNextStep(*error)) {
        summary.remark = file.encounter->units.empty() ? tr("No units yet") : tr("Only one side so far");
    } else if (error != problems.end()) {
        summary.remark = wordsFor(file, *error);
        summary.remarkColor = &ThemeColors::bad;
    } else if (summary.meetsBrief == false) {
        summary.remark = tr("Misses its brief");
        summary.remarkColor = &ThemeColors::bad;
    } else if (!problems.empty()) {
        summary.remark = file.kind == ListedKind::Unreadable
            ? wordsFor(file, problems.front())
            : counted(std::ssize(problems), "%1 warning", "%1 warnings");
        summary.remarkColor = &ThemeColors::warning;
    } else {
        summary.remark = plainRemarkOn(file);
    }
    return summary;
}

QString ProjectRows::plainRemarkOn(const ProjectFile& file) const
{
    if (file.kind == ListedKind::Encounter)
        return sidesOf(*file.encounter);
    if (file.kind == ListedKind::Campaign)
        return tr("Order, party and difficulty");
    return counted(m_project.usersOf(file.path).size(), "Used by %1 encounter", "Used by %1 encounters");
}

QString ProjectRows::detailsOf(const ProjectFile& file) const
{
    constexpr std::size_t mostProblems = 6;
    QStringList lines{file.title, QDir::toNativeSeparators(QDir(m_project.folder()).relativeFilePath(file.path))};
    if (const ProjectOdds::Standing& standing = m_odds.standingOf(file.path); standing.wins)
        lines << tr("The party wins %1 of %L2 battles (%3 to %4)")
                     .arg(toQt(percentText(standing.wins->rate)))
                     .arg(standing.runs)
                     .arg(toQt(percentText(standing.wins->low)), toQt(percentText(standing.wins->high)));
    if (const Assessment& brief = m_odds.standingOf(file.path).brief; !brief.rulings.empty())
        lines << toQt(headlineOf(brief)) + ':' << toQtList(linesOf(brief));
    const Diagnostics problems = m_odds.problemsOf(file);
    for (const Diagnostic& problem : std::span(problems).first(std::min(problems.size(), mostProblems)))
        lines << wordsFor(file, problem);
    if (problems.size() > mostProblems)
        lines << tr("And %1 more").arg(problems.size() - mostProblems);
    return lines.join('\n');
}

void ProjectRows::setFilter(const QString& text)
{
    m_filter = text.trimmed();
    arrange();
}

void ProjectRows::arrange()
{
    using Group = std::multimap<unsigned, QString>;
    std::map<ListedKind, Group> groups;
    Group foreign;
    for (const ProjectFile& file : m_project.files())
        if (file.title.contains(m_filter, Qt::CaseInsensitive)
            || QFileInfo(file.path).completeBaseName().contains(m_filter, Qt::CaseInsensitive))
            // Those that are in no campaign wrap round to the end.
            (isForeign(file) ? foreign : groups[file.kind])
                .emplace(static_cast<unsigned>(m_project.stageOf(file.path)) - 1, file.path);

    std::vector<ProjectRow> rows;
    const auto addGroup = [&](const Group& group, const QString& heading) {
        if (!heading.isEmpty() && !group.empty())
            rows.push_back({RowRole::Heading, heading});
        for (const auto& [stage, path] : group)
            rows.push_back({RowRole::File, path});
    };
    // What there is little of comes first, so that a long list of encounters hides nothing.
    addGroup(groups[ListedKind::Campaign], {});
    if (m_filter.isEmpty() && rows.empty())
        rows.push_back({RowRole::NewCampaign, tr("Link into a campaign")});
    addGroup(groups[ListedKind::Rulebook], {});
    addGroup(groups[ListedKind::Unreadable], tr("Cannot be opened"));
    addGroup(groups[ListedKind::Encounter], tr("Encounters and odds"));
    if (m_filter.isEmpty())
        rows.push_back({RowRole::NewEncounter, tr("New encounter…")});
    addGroup(foreign, tr("Other files"));
    if (rows == m_rows)
        return;
    beginResetModel();
    m_rows = std::move(rows);
    endResetModel();
}

} // namespace sandtable
