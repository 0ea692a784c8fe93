#pragma once

#include <QObject>

#include <cstdint>
#include <vector>

namespace sandtable {

/// Plays mono samples on the usual device until they end or the result is deleted. Null if there is no device.
QObject* startVoice(std::vector<std::int16_t> samples, int samplesPerSecond, QObject& parent);

} // namespace sandtable
