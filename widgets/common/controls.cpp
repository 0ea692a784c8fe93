#include "widgets/common/controls.h"

#include "widgets/look/theme.h"

#include <QFileDialog>
#include <QKeyEvent>
#include <QStyle>

namespace sandtable {

namespace {

class KeyKeeper final : public QObject {
public:
    KeyKeeper(QWidget& widget, QList<int> keys)
        : QObject(&widget)
        , m_keys(std::move(keys))
    {
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        const bool isKept =
            event->type() == QEvent::ShortcutOverride && m_keys.contains(static_cast<QKeyEvent*>(event)->key());
        if (isKept)
            event->accept();
        return isKept;
    }

private:
    QList<int> m_keys;
};

QBoxLayout* fillBox(QBoxLayout* box, BoxGaps gaps, std::initializer_list<BoxPart> parts)
{
    if (gaps.margins)
        box->setContentsMargins(*gaps.margins);
    if (gaps.between)
        box->setSpacing(*gaps.between);
    for (const BoxPart& part : parts) {
        if (part.widget != nullptr)
            box->addWidget(part.widget, part.stretch, part.alignment);
        else if (part.layout != nullptr)
            box->addLayout(part.layout, part.stretch);
        else
            box->addStretch();
    }
    return box;
}

} // namespace

QBoxLayout* makeRow(QWidget* owner, BoxGaps gaps, std::initializer_list<BoxPart> parts)
{
    return fillBox(new QHBoxLayout(owner), gaps, parts);
}

QBoxLayout* makeColumn(QWidget* owner, BoxGaps gaps, std::initializer_list<BoxPart> parts)
{
    return fillBox(new QVBoxLayout(owner), gaps, parts);
}

QString plainTooltip(const QString& text)
{
    if (text.isEmpty())
        return {};
    const bool isShort = text.size() < 60;
    return QString("<p style='white-space:%1'>%2</p>").arg(isShort ? "pre" : "pre-wrap", text.toHtmlEscaped());
}

QString plainCaption(QString text)
{
    return text.replace('&', "&&");
}

QLabel* makeLabel(const QString& text, const char* role, const char* name)
{
    auto* label = new QLabel;
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role", role);
    return label;
}

QLabel* makeWrappingLabel(const QString& text, const char* role, const char* name)
{
    QLabel* label = makeLabel(text, role, name);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    label->setContentsMargins(8, 4, 8, 5);
    return label;
}

void keepKeys(QWidget& widget, QList<int> keys)
{
    widget.installEventFilter(new KeyKeeper(widget, std::move(keys)));
}

void setFlag(QWidget& widget, const char* name, bool on)
{
    if (widget.property(name).toBool() == on)
        return;
    widget.setProperty(name, on);
    widget.style()->unpolish(&widget);
    widget.style()->polish(&widget);
}

QAction* makeAction(QObject* owner, const ActionSpec& spec, const std::function<void()>& handler)
{
    auto* action = new QAction(spec.text, owner);
    action->setObjectName(spec.name);
    action->setShortcut(spec.shortcut);
    action->setStatusTip(spec.tip);
    const QString keys = spec.shortcut.toString(QKeySequence::NativeText);
    action->setToolTip(plainTooltip(keys.isEmpty() ? spec.tip : QString("%1 (%2)").arg(spec.tip, keys)));
    if (!spec.icon.isEmpty())
        action->setIcon(themedIcon(spec.icon));
    if (handler)
        QObject::connect(action, &QAction::triggered, owner, handler);
    return action;
}

QAction* addNewAction(QWidget* owner, const ActionSpec& spec, const std::function<void()>& handler)
{
    QAction* action = makeAction(owner, spec, handler);
    owner->addAction(action);
    return action;
}

QToolButton* makeButton(QAction* action, Qt::ToolButtonStyle style)
{
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setToolButtonStyle(style);
    button->setIconSize({18, 18});
    button->setAccessibleName(action->iconText());
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QPushButton* makePlainButton(const char* name, const QString& text, const QString& tip)
{
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setToolTip(tip);
    button->setAutoDefault(false);
    return button;
}

QProgressBar* makeProgressBar(const QString& accessibleName)
{
    auto* bar = new QProgressBar;
    bar->setRange(0, 1000);
    bar->setTextVisible(false);
    bar->setFixedHeight(8);
    bar->setAccessibleName(accessibleName);
    return bar;
}

void showShare(QProgressBar& bar, double share)
{
    bar.setValue(static_cast<int>(share * bar.maximum()));
}

QDialogButtonBox* makeDialogButtons(QDialog& dialog, const QString& acceptText)
{
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(acceptText);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    return buttons;
}

QString askWhereToSave(QWidget* parent, const QString& title, const QString& folder, const QString& filter,
                       const QString& suffix, const QString& suggestedName)
{
    QFileDialog dialog(parent, title, folder, filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    dialog.selectFile(suggestedName);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

} // namespace sandtable
