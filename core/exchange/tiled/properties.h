#pragma once

#include "core/exchange/tiled/element.h"

namespace sandtable::tiled {

/// Reads properties as Tiled shows them: with the members and defaults of classes, and the names of enums' values.
class PropertyReader {
public:
    /// From a project, or a file of object types.
    void learnTypes(std::unique_ptr<Source> source);
    const std::map<std::string, Enumeration, std::less<>>& enums() const { return m_enums; }

    Properties read(const Element& owner);
    /// Adds those that it lacks, if the class can be used for an `object`, a `tile` or a `layer`, as `use` says.
    void addDefaults(Properties& properties, const std::string& className, std::string_view use, const Element& asker);

private:
    void addAll(const Element& owner, const std::vector<Holder>& holders, Properties& all);
    void add(const Element& written, std::vector<Holder> holders, Properties& all);
    const Properties& defaultsOf(const std::string& className, const Element& asker);
    std::string nameOfValue(const Property& property) const;
    void spend(std::size_t work, const Element& asker);

    std::vector<std::unique_ptr<Source>> m_sources;
    std::map<std::string, Element> m_classes;
    /// By a class's name and a member's.
    std::map<std::pair<std::string, std::string>, Element> m_members;
    std::map<std::string, Enumeration, std::less<>> m_enums;
    std::map<std::string, Properties> m_defaults;
    std::size_t m_depth = 0;
    std::size_t m_work = 0;
};

} // namespace sandtable::tiled
