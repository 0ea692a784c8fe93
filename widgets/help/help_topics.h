#pragma once

#include <QString>

#include <span>

class QWidget;

namespace sandtable {

struct HelpTopic {
    /// An object name or, if it begins with a capital, a class in the namespace sandtable.
    const char* widget;
    const char* topic;
};

std::span<const HelpTopic> helpTopics();

/// That of the widget or of the nearest parent that has one: its property `helpTopic`, or else its row of the table. A
/// bar of tabs has that of its open page. Empty if none has any.
QString helpTopicOf(const QWidget* widget);

} // namespace sandtable
