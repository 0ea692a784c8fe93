#pragma once

#include "widgets/art/conversions.h"

#include <QAction>
#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QKeySequence>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QToolButton>

#include <functional>
#include <optional>

// Small makers that keep every control alike: plain text, a tooltip and an accessible name.
namespace sandtable {

/// Text for a tooltip, which would otherwise read a name such as `<b>x</b>` as markup.
QString plainTooltip(const QString& text);
/// Text for a menu entry, a button or a tab, which would otherwise read & as a mnemonic.
QString plainCaption(QString text);

/// A label that wraps, and never widens its pane however long a word is.
QLabel* makeWrappingLabel(const QString& text, const char* role, const char* name = "");
/// A label that never reads markup. The role picks its look in resources/style.qss.
QLabel* makeLabel(const QString& text = {}, const char* role = "", const char* name = "");

/// A widget or a layout with its share of any spare room, or with `{}` only room.
struct BoxPart {
    BoxPart(QWidget* part = nullptr, int share = 0, Qt::Alignment align = {})
        : widget(part)
        , stretch(share)
        , alignment(align)
    {
    }
    BoxPart(QLayout* part, int share = 0)
        : layout(part)
        , stretch(share)
    {
    }

    QWidget* widget = nullptr;
    QLayout* layout = nullptr;
    int stretch = 0;
    Qt::Alignment alignment;
};

/// In pixels; what is not given is the style's.
struct BoxGaps {
    std::optional<QMargins> margins = {};
    std::optional<int> between = {};
};
inline constexpr BoxGaps noMargins{QMargins()};
inline constexpr BoxGaps noGaps{QMargins(), 0};

/// The owner is null for a box that goes into another.
QBoxLayout* makeRow(QWidget* owner, BoxGaps gaps, std::initializer_list<BoxPart> parts = {});
QBoxLayout* makeColumn(QWidget* owner, BoxGaps gaps, std::initializer_list<BoxPart> parts = {});

/// Turns a property on or off that resources/style.qss looks at.
void setFlag(QWidget& widget, const char* name, bool on);

/// Lets a widget have these keys to itself while it has the focus, though the window has shortcuts on them.
void keepKeys(QWidget& widget, QList<int> keys);

struct ActionSpec {
    /// The object name.
    const char* name;
    QString text;
    QString tip;
    QString icon = {};
    QKeySequence shortcut = {};
};

/// The owner both owns the action and bounds the life of the handler.
QAction* makeAction(QObject* owner, const ActionSpec& spec, const std::function<void()>& handler);
/// Makes an action, and adds it to the menu or other widget that owns it.
QAction* addNewAction(QWidget* owner, const ActionSpec& spec, const std::function<void()>& handler);
QToolButton* makeButton(QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly);
/// A button that does not become its dialog's default on taking the focus.
QPushButton* makePlainButton(const char* name, const QString& text, const QString& tip = {});

/// A slim bar with no text.
QProgressBar* makeProgressBar(const QString& accessibleName);
/// From 0 to 1.
void showShare(QProgressBar& bar, double share);

/// The OK and Cancel that close the dialog.
QDialogButtonBox* makeDialogButtons(QDialog& dialog, const QString& acceptText);
/// Empty if the user cancels.
QString askWhereToSave(QWidget* parent, const QString& title, const QString& folder, const QString& filter,
                       const QString& suffix, const QString& suggestedName = {});

} // namespace sandtable
