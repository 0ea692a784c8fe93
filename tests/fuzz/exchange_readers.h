#pragma once

#include <string_view>

// The readers of other programs' files. Each also writes back what it can.
namespace sandtable::fuzz {

/// A form feed ends the map, and what follows is its project.
void feedTiled(std::string_view bytes);
void feedLdtk(std::string_view bytes);
void feedUniversalVtt(std::string_view bytes);
void feedSheet(std::string_view bytes);
/// An archive, or its parts, since a changed byte would only break a checksum: each is a form feed, a line with its
/// name, and its text.
void feedWorkbook(std::string_view bytes);
void feedMonsters(std::string_view bytes);
void feedLog(std::string_view bytes);

} // namespace sandtable::fuzz
