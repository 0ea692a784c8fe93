#pragma once

#include "core/base/diagnostic.h"
#include "core/model/encounter.h"

#include <QString>

// Files that are added to a project. None ever replaces another.
namespace sandtable {

/// "ogre-bridge" for "Ogre Bridge!".
QString fileStemFor(const QString& title);
/// What "the name" cannot do, or empty. Windows' rules hold everywhere, since a team shares its files.
QString faultOfFileName(const QString& name);
/// A JSON file in that folder, named after the title, that is not there yet.
QString unusedPathFor(const QString& folder, const QString& title);

/// The folder must be new or empty. It gets a copy of the rulebook, named after it.
Result<void> createProject(const QString& folder, Rulebook rulebook);

/// A campaign that ships inside the program.
struct SampleCampaign {
    QString folder;
    QString title;
    QString description;
    /// The last, for its picture.
    Encounter finale;
};
const std::vector<SampleCampaign>& sampleCampaigns();
/// The folder must be new or empty.
Result<void> copyProject(const SampleCampaign& sample, const QString& folder);

} // namespace sandtable
