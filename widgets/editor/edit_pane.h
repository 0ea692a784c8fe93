#pragma once

#include "widgets/common/controls.h"
#include "widgets/models/workspace.h"

#include <QPointer>
#include <QSplitter>
#include <QTabBar>

#include <array>

class QMenu;
class QTabWidget;

namespace sandtable {

class FieldForm;
class EntryPage;
class MapView;
class ToolBar;
class TypePalette;

/// The map with its tools, and the forms. They sit side by side once the pane is wide enough.
class EditPane : public QSplitter {
    Q_OBJECT

public:
    explicit EditPane(Workspace& workspace);

    const ToolBar& tools() const { return *m_tools; }
    const TypePalette& types() const { return *m_palette; }
    /// Adds a submenu for each list of entries.
    void fillMenu(QMenu& menu) const;

    /// Offers them above the rules while the clock is real time.
    void offerPresets(const QList<QAction*>& presets);
    /// Offers it above the unit form while a selected unit has a story.
    void offerStory(QAction* open);

    /// Shows it under the forms while the pane is tall enough. Null gives it back, without a parent.
    void setPreview(QWidget* preview);
    /// The preview then has the forms' room too, however low the pane is.
    void setPreviewAlone(bool isAlone);
    void setMapShown(bool isShown);

    QSize minimumSizeHint() const override;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeMapPart();
    QTabWidget* makeForms();
    void addStartingPoints();
    void shareRoom();
    void showParts();
    void showPreview();
    void reveal(const FieldPath& path);
    void refreshHint();

    Workspace& m_workspace;
    MapView* m_map;
    QLabel* m_hint;
    QLabel* m_place = makeLabel({}, "muted");
    TypePalette* m_palette;
    FieldForm* m_unitForm;
    FieldForm* m_typeForm;
    /// Rules, terrain, goals and abilities.
    std::array<EntryPage*, 4> m_pages;
    QTabWidget* m_tabs;
    ToolBar* m_tools;
    /// Between the map and the forms, where there is room for only one.
    QTabBar* m_switch = new QTabBar;
    QWidget* m_mapPart = nullptr;
    bool m_isMapShown = true;
    /// The forms over the preview.
    QSplitter* m_column = new QSplitter(Qt::Vertical);
    QWidget* m_previewHolder = new QWidget;
    QPointer<QWidget> m_preview;
    bool m_isPreviewAlone = false;
    bool m_isPreviewSizedByHand = false;
    /// Whether the user has dragged the divide between the map and the forms.
    bool m_isDividedByHand = false;
    ToolKind m_lastTool = ToolKind::Select;
};

} // namespace sandtable
