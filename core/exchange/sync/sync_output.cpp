#include "core/exchange/sync/sync_output.h"

#include "core/base/strings.h"
#include "core/files/text/json.h"
#include "core/model/fields.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

bool isOpenConflict(const Difference& difference)
{
    return conflictsLeftIn({&difference, 1}) > 0;
}

std::string_view headingOf(const Difference& difference)
{
    if (difference.treatment == Treatment::Take || difference.treatment == Treatment::Give)
        return difference.treatment == Treatment::Take ? "From the file" : "To the file";
    if (isOpenConflict(difference))
        return "Conflicts";
    if (difference.changedIn == ChangedIn::There)
        return "Changed in the file, for reload to take";
    return difference.obstacle.empty() ? "Changed here, for write-back to write" : "Cannot be written";
}

std::string lineOf(const Difference& difference)
{
    const auto shown = [](const std::string& text) { return text.empty() ? std::string("nothing") : excerpt(text); };
    std::string change;
    if (difference.key.empty() && difference.changedIn == ChangedIn::Both)
        change = difference.here.empty() ? "removed here, and changed in the file"
                                         : "changed here, and removed from the file";
    else if (difference.key.empty())
        change = asciiLower(captionOf(difference));
    else if (difference.changedIn == ChangedIn::Both)
        change = fmt::format("{} was {}, is {} here and {} in the file", excerpt(difference.key), shown(difference.was),
                             shown(difference.here), shown(difference.there));
    else
        change = fmt::format("{} {} -> {}", excerpt(difference.key), shown(difference.was),
                             shown(difference.changedIn == ChangedIn::Here ? difference.here : difference.there));
    const bool isBarred = !difference.obstacle.empty() && difference.changedIn != ChangedIn::There;
    return fmt::format("  {}: {}{}\n", excerpt(difference.subject), change, isBarred ? "; " + difference.obstacle : "");
}

void addDifferences(OutJson& json, const Counterpart& file, const Differences& judged)
{
    const auto orNull = [](const std::string& text) { return text.empty() ? OutJson() : OutJson(text); };
    json["changes"] = json["conflicts"] = OutJson::array();
    for (const Difference& difference : judged)
        json[isOpenConflict(difference) ? "conflicts" : "changes"].push_back(
            {{"subject", difference.subject},
             {"field", orNull(difference.key)},
             {"was", orNull(difference.was)},
             {"here", orNull(difference.here)},
             {"there", orNull(difference.there)},
             {"changedIn", nameOf(difference.changedIn)},
             {"done", nameOf(difference.treatment)},
             {"obstacle", orNull(difference.obstacle)}});
    json["notes"] = file.notes();
    json["warnings"] = file.warnings();
}

} // namespace

std::string captionOf(const Difference& difference)
{
    if (difference.key.empty())
        return difference.was.empty() ? "Added" : "Removed";
    if (const FieldInfo* field = findField(unitFields(), difference.key))
        return std::string(field->label);
    return difference.key == "type" ? "Type" : difference.key.substr(difference.key.find('.') + 1);
}

std::string toText(const Counterpart& file, const Differences& judged)
{
    std::map<std::string_view, std::string> sections;
    for (const Difference& difference : judged)
        sections[headingOf(difference)] += lineOf(difference);
    std::string text;
    for (const auto& [heading, lines] : sections)
        text += fmt::format("{}:\n{}", heading, lines);
    for (const std::string& note : file.notes())
        text += note + '\n';
    for (const std::string& warning : file.warnings())
        text += "Warning: " + warning + '\n';
    return text;
}

std::string toText(std::span<const ChangedLine> lines)
{
    std::string text;
    for (const ChangedLine& line : lines)
        text += fmt::format("{:>5} {} {}\n", line.isAdded ? "" : std::to_string(line.number), line.isAdded ? '+' : '-',
                            line.text);
    return text;
}

std::string withDifferences(std::string_view object, const Counterpart& file, const Differences& judged)
{
    OutJson json = OutJson::parse(object);
    addDifferences(json, file, judged);
    return dumped(json) + '\n';
}

std::string writeBackJson(const Counterpart& file, const Differences& judged, const std::string& written,
                          std::span<const ChangedLine> lines)
{
    OutJson json{{"file", file.path()}, {"written", written.empty() ? OutJson() : OutJson(written)}};
    addDifferences(json, file, judged);
    json["lines"] = OutJson::array();
    for (const ChangedLine& line : lines)
        json["lines"].push_back({{"line", line.number}, {"added", line.isAdded}, {"text", line.text}});
    return dumped(json) + '\n';
}

} // namespace sandtable
