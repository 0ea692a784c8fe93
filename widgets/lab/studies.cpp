#include "widgets/lab/studies.h"

#include "core/files/encounters/encounter_file.h"
#include "core/files/studies/balance_output.h"
#include "core/files/studies/mission_folder.h"
#include "core/lab/findings/study_findings.h"
#include "core/story/ink.h"
#include "widgets/models/document/checked_encounter.h"

#include <QCoreApplication>
#include <QDir>

namespace sandtable::studies {
namespace {

std::string tr(const char* text)
{
    return QCoreApplication::translate("sandtable::Studies", text).toStdString();
}

Result<ScenarioPtr> saved(const QString& path)
{
    Diagnostics diagnostics;
    if (ScenarioPtr scenario = loadScenario(path.toStdString(), {}, diagnostics, makeInkNarrator))
        return scenario;
    return tl::make_unexpected(*std::ranges::find(diagnostics, Severity::Error, &Diagnostic::severity));
}

std::string nameOf(const QString& path)
{
    return QFileInfo(path).fileName().toStdString();
}

StudyResult withWarnings(Findings findings, const Diagnostics& warnings)
{
    for (const Diagnostic& warning : warnings)
        findings.push_back({.title = tr("Left out"), .note = toText(warning), .isWarning = true});
    return {std::move(findings)};
}

// The first table has a row for each encounter, which begins with its path from that folder.
StudyResult withRowsThatOpen(StudyResult result, const QDir& folder)
{
    for (std::vector<TableCell>& row : result.findings.front().table.value().rows) {
        const QFileInfo file(folder, QString::fromStdString(row.front().text));
        if (!file.isFile())
            continue;
        const Link link{.title = tr("Open ") + row.front().text, .which = {}};
        result.files[link.title] = file.absoluteFilePath();
        row.front().link = link;
    }
    return result;
}

Result<ScenarioPtr> latest(const QString& path, std::span<const ProjectFile> project, const std::stop_token& stop)
{
    const auto file = std::ranges::find(project, QFileInfo(path).canonicalFilePath(), &ProjectFile::path);
    if (file == project.end() || file->kind != ProjectFile::Kind::Encounter)
        return saved(path);
    CheckedEncounter checked = checkWithStories(*file->encounter, path, stop);
    if (checked.scenario)
        return checked.scenario;
    attributeTo(checked.problems, path.toStdString());
    return tl::make_unexpected(*std::ranges::find(checked.problems, Severity::Error, &Diagnostic::severity));
}

} // namespace

Lab::Work difficulty()
{
    return [](const ScenarioPtr& scenario, const Study& study) {
        return measureDifficulty(*scenario, study).map([&](const auto& levels) {
            return StudyResult{findingsOf(*scenario, levels, study.measure)};
        });
    };
}

Lab::Work comparison(const QString& otherPath, const QString& otherName, std::optional<std::uint64_t> run)
{
    return [=](const ScenarioPtr& scenario, const Study& study) {
        study.expect(2);
        return saved(otherPath).and_then([&](const ScenarioPtr& other) {
            return compare(*other, *scenario, study).map([&](const Comparison& found) {
                const std::uint64_t shown = run.value_or(found.firstChangedRun.value_or(0));
                const std::array<Mission, 2> missions{{{otherName.toStdString(), other}, {tr("As edited"), scenario}}};
                const std::optional<Divergence> divergence =
                    findDivergence(found.played[0], found.played[1], {study.seed, shown});
                return StudyResult{.findings = findingsOf(found, missions, shown, divergence, FieldNames::Words),
                                   .baseline = other};
            });
        });
    };
}

Lab::Work sweep(std::vector<Dial> dials)
{
    return [dials = std::move(dials)](const ScenarioPtr& scenario, const Study& study) {
        return runSweep(*scenario, dials, study).map([&](const Sweep& found) {
            return StudyResult{.findings = findingsOf(*scenario, found, FieldNames::Words),
                               .csv = toCsv(*scenario, found)};
        });
    };
}

Lab::Work sensitivity()
{
    return [](const ScenarioPtr& scenario, const Study& study) {
        return rankInfluences(*scenario, pathsWorthVarying(scenario->source()), study).map([&](const auto& ranking) {
            return StudyResult{findingsOf(*scenario, ranking, FieldNames::Words)};
        });
    };
}

Lab::Work tuning(TuningGoal goal, const QString& path)
{
    return [goal = std::move(goal), path](const ScenarioPtr& scenario, const Study& study) {
        TuningGoal whole = goal;
        Diagnostics warnings;
        if (!path.isEmpty() && std::ranges::any_of(goal.dials, &Dial::isInRulebook))
            whole.others = missionsSharingRulebook(scenario->source(), path.toStdString(), warnings, makeInkNarrator);
        return tune(*scenario, whole, study).map([&](const Tuning& found) {
            StudyResult result = withWarnings(findingsOf(*scenario, found, FieldNames::Words), warnings);
            if (found.best.values != found.before.values)
                result.findings.front().proposal = {tr("the Tuning"),
                                                    varied(*scenario, found.assignmentsOf(found.best)).value()};
            return result;
        });
    };
}

Lab::Work rulebookImpact(const QString& path)
{
    return [path](const ScenarioPtr& scenario, const Study& study) {
        return saved(path).and_then([&](const ScenarioPtr& before) {
            Diagnostics warnings;
            std::vector<Mission> missions =
                missionsSharingRulebook(scenario->source(), path.toStdString(), warnings, makeInkNarrator);
            if (before->source().rulebook)
                missions.insert(missions.begin(), {nameOf(path), before});
            return impactOf(scenario->source().rulebook.value(), missions, study).map([&](const auto& impacts) {
                return withRowsThatOpen(withWarnings(findingsOf(impacts, FieldNames::Words), warnings),
                                        QFileInfo(path).dir());
            });
        });
    };
}

Lab::Work check(const QString& path, std::span<const ProjectFile> project)
{
    return
        [path, files = std::vector(project.begin(), project.end())](const ScenarioPtr& scenario, const Study& study) {
            std::vector<Mission> missions{{tr("This encounter"), scenario}};
            Diagnostics warnings;
            const QDir folder = QFileInfo(path).dir();
            const std::vector<std::string> none;
            for (const std::string& file :
                 path.isEmpty() ? none : encounterFilesAt(folder.path().toStdString()).value_or(none)) {
                const QString other = QString::fromStdString(file);
                if (QFileInfo(other) == QFileInfo(path))
                    continue;
                if (const Result<ScenarioPtr> opened = latest(other, files, study.stop))
                    missions.push_back({folder.relativeFilePath(other).toStdString(), *opened});
                else
                    warnings.push_back(opened.error());
            }
            return checkMissions(missions, study).map([&](const auto& checked) {
                return withRowsThatOpen(withWarnings(findingsOf(checked), warnings), folder);
            });
        };
}

} // namespace sandtable::studies
