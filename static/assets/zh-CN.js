globalThis.translations = {
 "Close": "关闭",
 "Pages": "页面",
 "Sign in": "登录"
};
