// Tells VS Code to start `cart-tool debug` for a launch configuration of the type "everett".

const vscode = require("vscode");

/** @param {import("vscode").ExtensionContext} context */
exports.activate = (context) => {
  const factory = vscode.debug.registerDebugAdapterDescriptorFactory("everett", {
    /** @param {import("vscode").DebugSession} session */
    createDebugAdapterDescriptor(session) {
      const cartTool = vscode.workspace.getConfiguration("everett").get("cartTool", "cart-tool");
      return new vscode.DebugAdapterExecutable(cartTool, ["debug"], { cwd: session.workspaceFolder?.uri.fsPath });
    },
  });
  context.subscriptions.push(factory);
};
