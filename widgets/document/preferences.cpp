#include "widgets/document/preferences.h"

#include <QSettings>

namespace sandtable {
namespace {

struct Stored {
    const char* key;
    bool initiallyOn;
};

// In the order of the Switch enumerators.
constexpr std::array stored{
    Stored{"view/lightTheme", false}, Stored{"view/reach", true},     Stored{"view/range", true},
    Stored{"view/sight", true},       Stored{"view/decision", true},  Stored{"effects/damageNumbers", true},
    Stored{"effects/flashes", true},  Stored{"effects/shakes", true}, Stored{"effects/reduceMotion", false},
};

} // namespace

Preferences::Preferences()
{
    static_assert(stored.size() == std::tuple_size_v<decltype(m_on)>);
    const QSettings settings;
    for (std::size_t i = 0; i < stored.size(); ++i)
        m_on[i] = settings.value(stored[i].key, stored[i].initiallyOn).toBool();
}

void Preferences::set(Switch which, bool on)
{
    const auto index = static_cast<std::size_t>(which);
    if (std::exchange(m_on[index], on) == on)
        return;
    QSettings().setValue(stored[index].key, on);
    emit changed(which);
}

} // namespace sandtable
