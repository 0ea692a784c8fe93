#include "widgets/document/bundled.h"

#include "core/io/encounter_file.h"

#include <QDir>

namespace sandtable {
namespace {

Encounter bundled(const QString& resource)
{
    QFile file(resource);
    Diagnostics unused;
    return readEncounter(file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "", unused).value();
}

} // namespace

const std::vector<Encounter>& samples()
{
    static const std::vector<Encounter> all = [] {
        QStringList names = QDir(":/samples").entryList({"*.json"});
        names.move(names.indexOf("forest-ambush.json"), 0);
        std::vector<Encounter> loaded;
        for (const QString& name : names)
            loaded.push_back(bundled(":/samples/" + name));
        return loaded;
    }();
    return all;
}

const Encounter& stock()
{
    static const Encounter types = bundled(":/stock-types.json");
    return types;
}

const Settings* paletteType(const Encounter& encounter, const std::string& name)
{
    for (const Encounter* source : {&encounter, &stock()})
        if (const auto type = source->unitTypes.find(name); type != source->unitTypes.end())
            return &type->second;
    return nullptr;
}

} // namespace sandtable
