#include "widgets/models/support/bundled.h"

#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/model/owner.h"

#include <QDir>

namespace sandtable {

Encounter bundledEncounter(const QString& resource)
{
    Diagnostics unused;
    Encounter encounter = readEncounter(readResource(resource.toStdString()).value(), unused).value();
    attachRulebook(encounter, resource.toStdString(), unused, readResource);
    return encounter;
}

const std::vector<Encounter>& samples()
{
    static const std::vector<Encounter> all = [] {
        QStringList names = QDir(":/samples").entryList({"*.json"});
        names.move(names.indexOf("forest-ambush.json"), 0);
        std::vector<Encounter> loaded;
        for (const QString& name : names)
            loaded.push_back(bundledEncounter(":/samples/" + name));
        return loaded;
    }();
    return all;
}

const std::vector<Rulebook>& rulebooks()
{
    static const std::vector<Rulebook> all = [] {
        std::vector<Rulebook> loaded;
        Diagnostics unused;
        for (const char* name : {"default", "side-turns", "d20-lite", "d20", "hex-war", "squad"})
            loaded.push_back(
                readRulebook(readResource(std::string(":/rulebooks/") + name + ".json").value(), unused).value());
        return loaded;
    }();
    return all;
}

const std::vector<Preset>& presets()
{
    static const std::vector<Preset> all = [] {
        std::vector<Preset> loaded;
        for (const QString& folder : QDir(":/presets").entryList(QDir::Dirs)) {
            // The d of d20 stays small.
            QString group = QString(folder).replace('-', ' ');
            if (group.size() > 1 && group[1].isLetter())
                group[0] = group[0].toUpper();
            for (const QFileInfo& file : QDir(":/presets/" + folder).entryInfoList({"*.json"})) {
                Diagnostics unused;
                loaded.push_back(
                    {group, readRulebook(readResource(file.filePath().toStdString()).value(), unused).value()});
            }
        }
        return loaded;
    }();
    return all;
}

Result<std::string> readResource(const std::string& path)
{
    QFile file(QDir::cleanPath(QString::fromStdString(path)));
    return file.open(QIODevice::ReadOnly) ? Result<std::string>(file.readAll().toStdString()) : failure("no such file");
}

const Encounter& stock()
{
    static const Encounter types = bundledEncounter(":/stock-types.json");
    return types;
}

const Settings* paletteType(const Encounter& encounter, const std::string& name)
{
    for (const Encounter* source : {&encounter, &stock()})
        if (const std::optional<Owner> type = findType(*source, name))
            return &settingsOf(*source, *type);
    return nullptr;
}

} // namespace sandtable
