#pragma once

#include "core/lab/studies/tuning.h"
#include "widgets/models/document/project_files.h"
#include "widgets/models/studies/lab.h"

// The work of each study of the Balance pane. Paths are those of files on disk.
namespace sandtable::studies {

Lab::Work difficulty();
/// That file as it is saved against the document. With no run, it shows the first that has another winner.
Lab::Work comparison(const QString& otherPath, const QString& otherName, std::optional<std::uint64_t> run);
Lab::Work sweep(std::vector<Dial> dials);
Lab::Work sensitivity();
/// The path is the document's, and empty if it has none.
Lab::Work tuning(TuningGoal goal, const QString& path);
Lab::Work rulebookImpact(const QString& path);
/// The document alone, or with the other encounters of its folder if it has a path.
/// Those that the project has are taken with their unsaved changes.
Lab::Work check(const QString& path, std::span<const ProjectFile> project);

} // namespace sandtable::studies
